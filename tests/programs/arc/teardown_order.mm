// An object dies in this order: the -dealloc methods, the ivars from subclass to root, and then
// the associations. Weak references to it read nil throughout.
//! needs: arc counted
#include "test.h"

static __weak id watcher;

@interface Witness : Root {
@public
    const char *name;
}
@end
@implementation Witness
- (void)dealloc { say("%s%s", name, watcher ? ", too early" : ""); }
@end

static Witness *witness(const char *name) {
    Witness *made = [Witness new];
    made->name = name;
    return made;
}

@interface Parent : Root {
@public
    id inherited;
}
@end
@implementation Parent
- (void)dealloc { say("Parent's -dealloc"); }
@end

@interface Child : Parent {
@public
    id own;
}
@end
@implementation Child
- (void)dealloc { say("Child's -dealloc%s", watcher ? ", too early" : ""); }
@end

int main() {
    Child *child = [Child new];
    watcher = child;
    @autoreleasepool {
        objc_setAssociatedObject(child, "key", witness("association"), OBJC_ASSOCIATION_RETAIN);
        child->inherited = witness("Parent's ivar");
        child->own = witness("Child's ivar");
    }
    CHECK([child self]);
}
