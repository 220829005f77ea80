// A root class can count through libobjc2's calls, or leave -retain out altogether.
//! needs: gnustep|gnustep-1
#include "test.h"
#include <objc/hooks.h>
#include <objc/objc-arc.h>

static int deallocations, retains;

__attribute__((objc_root_class))
@interface Bare {
    Class isa;
}
@end
@implementation Bare
- (void)dealloc {
    deallocations++;
    CHECK_EQUAL(object_getRetainCount_np(self), 0);
    object_dispose(self);
}
@end

@interface Overriding : Bare @end
@implementation Overriding
- (id)retain {
    retains++;
    return objc_retain_fast_np(self);
}
- (oneway void)release { objc_release_fast_np(self); }
@end

__attribute__((objc_root_class))
@interface Zombie {
    Class isa;
}
@end
@implementation Zombie
- (void)forwardInvocation:(id)invocation {}
@end

static IMP forward(id receiver, SEL selector) {
    say("forwarding %s", sel_getName(selector));
    return (IMP)object_getClass;
}

static id refuse(id object) { return nil; }

int main(void) {
    id bare = class_createInstance(objc_getClass("Bare"), 0), weak;
    CHECK_EQUAL(object_getRetainCount_np(objc_retain(bare)), 2);
    objc_initWeak(&weak, bare);
    CHECK(!objc_delete_weak_refs(bare) && weak == bare);
    objc_release(bare);
    objc_release(bare);
    CHECK(deallocations == 1 && weak == nil);

    id object = class_createInstance(objc_getClass("Overriding"), 0);
    objc_storeWeak(&weak, object);
    CHECK(objc_loadWeakRetained(&weak) == object && retains == 1);
    CHECK(!objc_release_fast_no_destroy_np(object));
    _objc_weak_load = refuse;
    CHECK(objc_loadWeakRetained(&weak) == nil);
    _objc_weak_load = NULL;
    CHECK_EQUAL(object_getRetainCount_np(object), 1);

    // Between the last release and -dealloc, a weak load must not bring the object back.
    CHECK(objc_release_fast_no_destroy_np(object) && deallocations == 1);
    CHECK(objc_loadWeakRetained(&weak) == nil && retains == 1);
    CHECK(objc_delete_weak_refs(object) && weak == nil);
    [object dealloc];
    objc_destroyWeak(&weak);

    __objc_msg_forward2 = forward;
    id zombie = class_createInstance(objc_getClass("Zombie"), 0);
    objc_release(zombie);
    object_dispose(zombie);
}
