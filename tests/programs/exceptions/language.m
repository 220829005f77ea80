// Exceptions work in a process that has no C++ runtime.
#include "shared/language.h"

int main(void) {
    run_language_checks();
    CHECK(!has_cxx_runtime());
}
