// A class that counts its own references is told when an instance gains side data, since its
// -dealloc must then call objc_destructInstance.
//! needs: apple
#include <objc/objc-arc.h>

#include "test.h"

@interface Plain : NSObject
@end
@implementation Plain
- (void)_noteAssociatedObjects { say("%s has associations", object_getClassName(self)); }
- (void)_setWeaklyReferenced { say("%s has weak references", object_getClassName(self)); }
@end

@interface Counting : Plain
@end
@implementation Counting
- (oneway void)release { [super release]; }
@end

static void decorate(id object) {
    static char first, second;
    objc_setAssociatedObject(object, &first, [NSObject class], OBJC_ASSOCIATION_RETAIN);
    objc_setAssociatedObject(object, &second, [NSObject class], OBJC_ASSOCIATION_RETAIN);
    id weak;
    objc_initWeak(&weak, object);
    objc_destroyWeak(&weak);
    [object release];
}

int main(void) {
    decorate([Plain new]);
    decorate([Counting new]);
}
