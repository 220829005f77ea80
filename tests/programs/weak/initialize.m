// A weak store may be an object's first contact with its class, whose +initialize then uses weak
// references, locks and associations on the same object. Nothing deadlocks.
//! needs: counted
#include "test.h"
#include <objc/objc-arc.h>

static id object, inner;

@interface Late : Root @end
@implementation Late
+ (void)initialize {
    objc_storeWeak(&inner, object);
    @synchronized(object) {
        objc_setAssociatedObject(object, &inner, object, OBJC_ASSOCIATION_ASSIGN);
    }
}
- (id)retain { return [super retain]; }
@end

int main(void) {
    object = class_createInstance(objc_getClass("Late"), 0);
    id outer;
    objc_initWeak(&outer, object);
    CHECK(objc_loadWeakRetained(&outer) == object);
    CHECK(inner == object);
    objc_release(object);
    objc_release(object);
    CHECK(outer == nil && inner == nil);
}
