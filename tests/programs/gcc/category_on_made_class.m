// A category that names its class attaches to one that is made at run time under that name.
//! needs: gnu
#include "test.h"

// Stands in for the symbol by which the linker checks that the class exists.
const char __objc_class_name_Made;

@interface Made : Root @end

@implementation Made (Early)
- (int)answer { return 42; }
@end

int main(void) {
    Class made = objc_allocateClassPair([Root class], "Made", 0);
    objc_registerClassPair(made);
    id object = [made new];
    CHECK_EQUAL([object answer], 42);
    [object release];
}
