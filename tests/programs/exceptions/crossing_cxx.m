// Exceptions cross between Objective-C and C++: cleanups run once, and later throws work.
//! object: ../shared/cxx.cpp
#include "shared/crossing.h"

int main(void) { run_crossing_checks(); }
