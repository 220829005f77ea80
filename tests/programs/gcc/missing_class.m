// A message to a class that no image defines is fatal, and names the class.
//! needs: gcc
//! signal: SIGABRT
#include "test.h"

// Stands in for the symbol with which the linker would have caught this.
const char __objc_class_name_Missing;

@interface Missing : Root @end

int main(void) { [Missing class]; }
