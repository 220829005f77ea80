// A pointer with a tag takes its class's messages, and is not counted. Short literals are such.
//! needs: gnustep
#include "test.h"
#include <objc/objc-arc.h>

@interface Number : Root @end
@implementation Number
- (long)value { return (long)self >> OBJC_SMALL_OBJECT_SHIFT; }
@end

@interface Tiny : Root @end
@implementation Tiny
- (long)length { return (long)self >> OBJC_SMALL_OBJECT_SHIFT & 31; }
@end

int main(void) {
    CHECK(objc_registerSmallObjectClass_np([Number class], 1));
    CHECK(objc_registerSmallObjectClass_np([Tiny class], 4));
    CHECK(!objc_registerSmallObjectClass_np([Tiny class], 1));
    CHECK(!objc_registerSmallObjectClass_np([Tiny class], 0));
    CHECK(!objc_registerSmallObjectClass_np([Tiny class], OBJC_SMALL_OBJECT_MASK + 1));

    Number *number = (Number *)(42 << OBJC_SMALL_OBJECT_SHIFT | 1);
    CHECK_EQUAL([number value], 42);
    CHECK(object_getClass(number) == [Number class]);
    CHECK_EQUAL([(Tiny *)@"short" length], 5);

    id weak;
    objc_initWeak(&weak, objc_retain(number));
    objc_release(number);
    CHECK(!objc_release_fast_no_destroy_np(number));
    CHECK(objc_loadWeakRetained(&weak) == number);
    objc_destroyWeak(&weak);
    CHECK(!object_addMethod_np(number, @selector(value), (IMP)abort, "v16@0:8"));
}
