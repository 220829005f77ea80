// Exceptions cross between Objective-C and a C++ library that is linked in and not exported.
//! object: ../shared/cxx.cpp
//! link: -static-libstdc++ -Wl,--exclude-libs,ALL
#include "shared/crossing.h"

int main(void) {
    CHECK(!has_cxx_runtime());
    run_crossing_checks();
}
