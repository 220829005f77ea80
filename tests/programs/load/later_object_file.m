// A category in a later object file is folded into its class, unless the ABI registers one file
// at a time: then +load has realized the class first.
//! object: category.m
#include "state.h"

@interface Eager : Root @end
@implementation Eager
+ (void)load {}
@end

int main(void) {
    unsigned expected = OXOBJC_CLASS_KNOWN | OXOBJC_CLASS_REALIZED;
#if HAS_MODULES
    expected |= OXOBJC_CLASS_EXTENDED;
#endif
    CHECK_EQUAL(oxobjc_getClassState("Eager"), expected);
    CHECK(class_respondsToSelector(objc_getClass("Eager"), @selector(extra)));
}
