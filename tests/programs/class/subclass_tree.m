// A change to a class reaches the caches of everything below it, stopping at overrides. From the
// root class it reaches the metaclasses too.
#include "test.h"

@interface Root (Level)
- (int)level;
@end

@implementation Root (Level)
- (int)level { return 0; }
@end

@interface Branch : Root @end
@implementation Branch @end
@interface Leaf : Branch @end
@implementation Leaf @end
@interface Sibling : Root @end
@implementation Sibling @end
@interface Overrider : Branch @end
@implementation Overrider
- (int)level { return 9; }
@end

static int one(id self, SEL _cmd) { return 1; }
static int two(id self, SEL _cmd) { return 2; }

static void say_levels(void) {
    id objects[] = {[Leaf new], [Sibling new], [Overrider new], (id)[Leaf class]};
    say("leaf %d, sibling %d, overrider %d, class %d", [objects[0] level], [objects[1] level],
        [objects[2] level], [objects[3] level]);
    for (int i = 0; i < 4; i++)
        [objects[i] release];
}

int main(void) {
    say_levels();
    method_setImplementation(class_getInstanceMethod([Root class], @selector(level)), (IMP)one);
    say_levels();
    class_addMethod([Branch class], @selector(level), (IMP)two, "i@:");
    say_levels();
}
