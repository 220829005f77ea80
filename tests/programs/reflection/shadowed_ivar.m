// A class made at run time may give an ivar the name of one of its superclass's.
//! needs: apple
#include "test.h"

@interface Parent : Root {
    long state;
}
@end
@implementation Parent @end

int main(void) {
    Class made = objc_allocateClassPair([Parent class], "Made", 0);
    CHECK(class_addIvar(made, "state", sizeof(long), 3, "q"));
    objc_registerClassPair(made);
    CHECK_EQUAL(ivar_getOffset(class_getInstanceVariable([Parent class], "state")), 8);
    CHECK_EQUAL(ivar_getOffset(class_getInstanceVariable(made, "state")), 16);
}
