// In Objective-C++ either syntax throws and catches either kind of exception.
//! needs: modern
//! object: ../shared/cxx.cpp
#include "shared/objective_cxx.h"

int main() { run_objective_cxx_checks(); }
