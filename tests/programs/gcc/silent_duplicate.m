// As on GCC's runtime, a second class of one name is ignored, in silence.
//! needs: gcc
//! plugin: second.m
#include "test.h"

@interface Twin : Root
@end

@implementation Twin
+ (int)number { return 1; }
@end

static void note_load(Class cls, struct objc_category *category) { FAIL("told of %s", class_getName(cls)); }

int main(void) {
    _objc_load_callback = note_load;
    load_plugin("second");
    CHECK_EQUAL([Twin number], 1);

    Class made = objc_allocateClassPair([Twin class], "Made", 0);
    objc_registerClassPair(made);
    objc_registerClassPair(made);
    CHECK_EQUAL([made number], 1);
    return 0;
}
