// Objective-C++ works the same with a C++ library that is linked in and not exported.
//! needs: modern
//! object: ../shared/cxx.cpp
//! link: -static-libstdc++ -Wl,--exclude-libs,ALL
#include "shared/objective_cxx.h"

int main() {
    CHECK(!has_cxx_runtime());
    run_objective_cxx_checks();
}
