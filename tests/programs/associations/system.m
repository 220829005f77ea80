// A system association survives objc_removeAssociatedObjects, and is released after the others.
//! needs: apple
#include <objc/objc-internal.h>

#include "test.h"

@interface Value : NSObject {
@public
    const char *name;
}
@end
@implementation Value
- (void)dealloc {
    say("%s", name);
    [super dealloc];
}
@end

static void attach(id owner, const char *name, objc_AssociationPolicy extra) {
    Value *value = [Value new];
    value->name = name;
    objc_setAssociatedObject(owner, name, value, OBJC_ASSOCIATION_RETAIN | extra);
    [value release];
}

int main(void) {
    id owner = [NSObject new];
    attach(owner, "system", _OBJC_ASSOCIATION_SYSTEM_OBJECT);
    attach(owner, "removed", 0);
    objc_removeAssociatedObjects(owner);
    attach(owner, "ordinary", 0);
    say("release");
    [owner release];
}
