// What the runtime says that it has, and what the calls for a garbage collector do without one.
//! needs: gnustep
#include "test.h"
#include <errno.h>
#include <objc/capabilities.h>
#include <objc/developer.h>
#include <objc/hooks.h>
#include <objc/objc-auto.h>

OBJC_REQUIRE_CAPABILITY(OBJC_CAP_ARC)

@interface Holder : Root {
@public
    id held;
}
@end
@implementation Holder @end

int main(void) {
    int lacking = 1 << OBJC_CAP_TYPE_DEPENDENT_DISPATCH | 1 << OBJC_CAP_LOW_MEMORY |
                  1 << OBJC_DEVELOPER_MODE | 1 << OBJC_CAP_GARBAGE_COLLECTION;
    for (int each = 0; each < OBJC_CAP_TRACING; each++)
        CHECK_EQUAL(objc_test_capability(each), !(lacking >> each & 1));
    CHECK(!objc_test_capability(-1) && !objc_test_capability(OBJC_CAP_TRACING));
    CHECK_EQUAL(objc_registerTracingHook(@selector(init), NULL), ENOTSUP);
    objc_setDeveloperMode_np(objc_developer_mode_user);
    objc_setDeveloperMode_np(objc_developer_mode_developer);
    CHECK_EQUAL(objc_set_apple_compatible_objcxx_exceptions(0), 1);
    CHECK_EQUAL(objc_set_apple_compatible_objcxx_exceptions(1), 1);

    Holder *holder = objc_allocate_object([Holder class], 0);
    ptrdiff_t offset = ivar_getOffset(class_getInstanceVariable([Holder class], "held"));
    CHECK(objc_assign_ivar(holder, holder, offset) == holder);
    objc_collect(OBJC_EXHAUSTIVE_COLLECTION);
    CHECK(!objc_collectingEnabled() && objc_read_weak(&holder->held) == holder);
    CHECK(!objc_atomicCompareAndSwapPtr(nil, [Holder class], &holder->held));
    CHECK(objc_atomicCompareAndSwapPtr(holder, nil, &holder->held) && !holder->held);
    CHECK_EQUAL([holder retainCount], 1);
    [holder release];
}
