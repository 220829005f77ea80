// Anything can own associations: a class, a protocol, a literal, an object in the caller's memory,
// and one that is never sent a message.
#include "tracked.h"
#if HAS_GNU
#include <objc/NXConstStr.h>
#endif

@protocol Marker @end

@interface Silent : Root @end
@implementation Silent @end

static char key;

static void give_value(id owner) {
    id value = [Tracked new];
    objc_setAssociatedObject(owner, &key, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    [value release];
    CHECK(objc_getAssociatedObject(owner, &key) == value);
    CHECK_EQUAL(living(), 1);
}

int main(void) {
    Class silent = objc_getClass("Silent");
    id immortals[] = {
        (id)silent, (id)object_getClass((id)silent), (id) @protocol(Marker),
#if !ABI_GNUSTEP // whose literals need a Foundation
        @"literal",
#endif
    };
    for (size_t i = 0; i < sizeof immortals / sizeof *immortals; i++) {
        give_value(immortals[i]);
        objc_removeAssociatedObjects(immortals[i]);
        CHECK_EQUAL(living(), 0);
    }

    id never_messaged = class_createInstance(silent, 0);
    give_value(never_messaged);
    object_dispose(never_messaged);
    CHECK_EQUAL(living(), 0);

    // The runtime has no header in front of this object, and must not write one.
    void *memory[8] = {0};
    id guest = objc_constructInstance(silent, &memory[4]);
    give_value(guest);
    CHECK(!memory[0] && !memory[1] && !memory[2] && !memory[3] && !memory[5]);
    objc_destructInstance(guest);
    CHECK_EQUAL(living(), 0);
    CHECK(objc_getAssociatedObject(objc_constructInstance(silent, &memory[4]), &key) == nil);
}
