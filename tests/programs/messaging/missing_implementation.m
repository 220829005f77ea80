// The code that class_getMethodImplementation gives for a missing method forwards, with its
// arguments.
//! needs: gnu counted
#include "test.h"

static double multiply(id self, SEL _cmd, int n, double factor) { return n * factor; }
static IMP hook(id receiver, SEL selector) { return (IMP)multiply; }

int main(void) {
    __objc_msg_forward2 = hook;
    id object = [Root new];
    SEL scale = sel_registerTypedName("scale:by:", "d28@0:8i16d20");
    double (*missing)(id, SEL, int, double) = (void *)class_getMethodImplementation([Root class], scale);
    CHECK(missing(object, scale, 3, 1.5) == 4.5);
    CHECK(!class_respondsToSelector([Root class], scale));
    [object release];
}
