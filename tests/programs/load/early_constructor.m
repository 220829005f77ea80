// A C library's constructor finds the built-in classes before any Objective-C has registered.
//! library: early.c
#include "test.h"

extern Class protocol_class;

int main(void) { CHECK_STRING(class_getName(protocol_class), "Protocol"); }
