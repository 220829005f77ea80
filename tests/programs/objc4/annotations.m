// The macros that code written for objc4 puts on its own declarations.
//! needs: apple
#include "test.h"

typedef OBJC_ENUM(uint8_t, Suit) { Clubs, Hearts };
typedef OBJC_OPTIONS(uint16_t, Sides) { Left = 1, Right = 2 };

OBJC_IMPORT int twice(int value) OBJC_COLD OBJC_NOT_TAIL_CALLED OBJC_REFINED_FOR_SWIFT
    OBJC_AVAILABLE(10.5, 2.0, 9.0, 1.0, 2.0) OBJC_SWIFT_UNAVAILABLE("no") OBJC_ARM64_UNAVAILABLE
        OBJC_GC_UNAVAILABLE OBJC_OSX_AVAILABLE_OTHERS_UNAVAILABLE(10.5);
int twice(int value) { return 2 * value; }
void old(void) OBJC_DEPRECATED("use twice");
void gone(void) OBJC_UNAVAILABLE("use twice");
static OBJC_INLINE int call(OBJC_NOESCAPE int (^block)(void)) { return block(); }

int main(void) {
    CHECK(sizeof(Suit) == 1 && sizeof(Hearts) == 1 && sizeof(Sides) == 2);
    CHECK_EQUAL(call(^{ return twice(Left | Right); }), 6);
    id<NSObject> described = (id)[NSObject class];
    CHECK_STRING([described.description UTF8String], "NSObject");
    return 0;
}
