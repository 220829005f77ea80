// OBJC_HELP lists the variables, and the program still runs.
//! needs: apple
//! env: OBJC_HELP=YES
#include "test.h"

int main(void) { say("%s", class_getName([Root class])); }
