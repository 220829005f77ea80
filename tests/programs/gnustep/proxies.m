// The proxy hook moves an unhandled message to another receiver, ahead of the forwarding hooks.
//! needs: gnustep|gnustep-1
#include "test.h"
#include <objc/hooks.h>

typedef struct {
    long words[4];
} Large;

@interface Target : Root {
@public
    long base;
}
@end
@implementation Target
- (double)add:(double)step { return base + step; }
- (Large)large { return (Large){{base, 1, 2, 3}}; }
@end

@interface Proxy : Root @end
@implementation Proxy @end

@interface Proxy (Unimplemented)
- (double)add:(double)step;
- (Large)large;
- (int)late;
- (int)stubborn;
@end

static Target *target;
static int asked;

static int seven(id self, SEL selector) { return 7; }

static id find_target(id receiver, SEL selector) {
    asked++;
    if (sel_isEqual(selector, @selector(late)))
        class_addMethod([Proxy class], selector, (IMP)seven, "i16@0:8");
    return class_respondsToSelector([Target class], selector) ? target : receiver;
}

static int eight(id self, SEL selector) { return 8; }

static struct objc_slot *forward(id receiver, SEL selector) {
    static struct objc_slot slot = {.method = (IMP)eight};
    return &slot;
}

int main(void) {
    target = [Target new];
    target->base = 40;
    Proxy *proxy = [Proxy new];
    objc_proxy_lookup = find_target;
    __objc_msg_forward3 = forward;

    CHECK([proxy add:2.5] == 42.5);
    Large large = [proxy large];
    CHECK(large.words[0] == 40 && large.words[3] == 3);
    CHECK_EQUAL(asked, 2);

    id receiver = proxy;
    uint64_t version = 1;
    objc_slot_lookup_version(&receiver, @selector(add:), &version);
    CHECK(receiver == target && version == 0);

    // Naming the receiver itself asks for one more look, and no more than one.
    asked = 0;
    CHECK([proxy late] == 7 && [proxy late] == 7 && asked == 1);
    CHECK([proxy stubborn] == 8 && asked == 2);
    [proxy release];
}
