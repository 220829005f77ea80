// They work the same when each is also a C++ exception, and leave C++'s books balanced.
//! object: ../shared/cxx.cpp
#include "shared/cxx.h"
#include "shared/language.h"

int main(void) {
    CHECK(has_cxx_runtime());
    run_language_checks();
    CHECK(cxx_is_idle());
}
