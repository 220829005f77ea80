// They work the same in Objective-C++, whose frames have other tables and other calls.
//! needs: modern
//! object: ../shared/cxx.cpp
#include "shared/cxx.h"
#include "shared/language.h"

int main() {
    run_language_checks();
    CHECK(cxx_is_idle());
}
