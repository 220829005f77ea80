// The last release deallocates at once and once only, wherever the object's memory came from.
// Classes and nil are not counted.
//! needs: counted
#include "test.h"
#include <objc/objc-arc.h>

static int deallocations;
static void *memory[8];

@interface Counted : Root @end
@implementation Counted
- (void)dealloc {
    deallocations++;
    [[self retain] release];
    if ((void *)self == &memory[4])
        objc_destructInstance(self);
    else
        [super dealloc];
}
@end

static void count_up_and_down(id object) {
    // More than a 16-bit or 19-bit field holds.
    enum { MANY = 600000 };
    deallocations = 0;
    CHECK_EQUAL([object retainCount], 1);
    for (int i = 0; i < MANY; i++)
        CHECK((i % 2 ? [object retain] : objc_retain(object)) == object);
    CHECK_EQUAL([object retainCount], MANY + 1);
    for (int i = 0; i < MANY; i++)
        i % 3 ? objc_release(object) : [object release];
    CHECK_EQUAL(deallocations, 0);
    objc_release(object);
    CHECK_EQUAL(deallocations, 1);
}

int main(void) {
    count_up_and_down([Counted new]);
    count_up_and_down(class_createInstance([Counted class], 1 << 20));
    for (int round = 0; round < 2; round++)
        count_up_and_down(objc_constructInstance([Counted class], &memory[4]));
    CHECK(!memory[0] && !memory[1] && !memory[2] && !memory[3]);

    id cls = (id)[Counted class];
    objc_release(cls);
    objc_release(cls);
    CHECK(objc_retain(cls) == cls && [cls class] == (Class)cls);
    CHECK(objc_retain(nil) == nil && objc_autorelease(nil) == nil);
    objc_release(nil);
}
