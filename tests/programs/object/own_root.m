// A root class that keeps its own count is sent every retain and release, and may free its
// objects by itself. Weak references to them work if it is asked first.
#include "test.h"
#include <objc/objc-arc.h>

__attribute__((objc_root_class))
@interface Independent {
    Class isa;
    int extra;
}
@end

@implementation Independent
- (id)retain {
    say("retain to %d", ++extra + 1);
    return self;
}
- (void)release {
    say("release to %d", extra);
    if (extra-- == 0)
        free(objc_destructInstance(self));
}
- (id)autorelease {
    say("autorelease");
    return self;
}
- (BOOL)allowsWeakReference { return YES; }
- (BOOL)retainWeakReference { return [self retain] != nil; }
@end

int main(void) {
    Class cls = objc_getClass("Independent");
    id object = objc_constructInstance(cls, calloc(1, class_getInstanceSize(cls))), weak;
    objc_release(objc_retain(object));
    objc_autorelease(object);
    objc_initWeak(&weak, object);
    objc_release(objc_loadWeakRetained(&weak));
    objc_release(object);
    CHECK(objc_loadWeakRetained(&weak) == nil);
    objc_destroyWeak(&weak);
}
