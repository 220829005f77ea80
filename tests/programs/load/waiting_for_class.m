// A category gets its +load as soon as its class arrives, from another ABI's image or from the program.
//! needs: gnu
//! plugin: arrival.m
#include "test.h"

// The linker wants these symbols, whose values are not used.
__asm__(".globl __objc_class_name_Arriving, __objc_class_name_Made\n"
        ".set __objc_class_name_Arriving, 0\n.set __objc_class_name_Made, 0");

static int loads;

#define EXTEND(Name)                                                      \
    __attribute__((objc_root_class)) @interface Name { Class isa; } @end  \
    @implementation Name (Early) +(void)load { loads++; } @end

EXTEND(Arriving)
EXTEND(Made)

int main(void) {
    CHECK_EQUAL(loads, 0);
    load_plugin("arrival");
    CHECK_EQUAL(loads, 1);
    objc_registerClassPair(objc_allocateClassPair([Root class], "Made", 0));
    CHECK_EQUAL(loads, 2);
    return 0;
}
