// A subclass and a category may come in an earlier image than their class. They wait for it, and
// so do their +load methods.
//! needs: gcc
//! plugin: parent.m
#include "late_superclass/parent.h"

// Stands in for the symbol with which the linker would have caught this.
const char __objc_class_name_Parent;

@interface Child : Parent @end
@implementation Child
+ (void)load { say("Child"); }
@end

@implementation Parent (Early)
+ (void)load { say("Parent(Early)"); }
+ (int)answer { return 2; }
@end

int main(void) {
    CHECK(objc_lookUpClass("Child") == Nil);
    say("main");
    load_plugin("parent");
    CHECK_EQUAL([Child answer], 2);
}
