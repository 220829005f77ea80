// A class that must exist and does not is fatal.
//! signal: SIGABRT
#include "test.h"

int main(void) { objc_getRequiredClass("Missing"); }
