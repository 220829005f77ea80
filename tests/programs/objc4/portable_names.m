// Names that code written for a Mac uses, on each ABI that clang compiles it for.
//! needs: arc
#include <objc/objc-internal.h>

#include "test.h"

#if OBJC_API_VERSION < 2 || !OBJC_NO_GC || !defined(OBJC_SUPER)
#error "portable code would take its branch for a runtime of 2005"
#endif

@interface Child : Root
@end
@implementation Child
- (id)self { return nil; }
@end

static BOOL are_null(Class cls, void (^block)(void)) { return cls == nil && block == nil; }

int main(void) {
    CHECK(are_null(nil, nil));
    Child *child = [Child new];
    struct objc_super named = {.receiver = child, .super_class = [Root class]};
    struct objc_super in_order = {child, [Root class]};
    CHECK(in_order.receiver == child && in_order.super_class == [Root class]);
    CHECK(((id(*)(id, SEL))objc_msg_lookup_super(&named, @selector(self)))(child, @selector(self)));

    // Under ARC too, a program may count by hand.
    objc_objectptr_t address = objc_unretainedPointer(child);
    objc_retain(objc_unretainedObject(address));
    CHECK(!objc_isUniquelyReferenced(child));
    objc_release(child);
    return 0;
}
