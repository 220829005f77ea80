// +initialize comes once, before the first message to a class or an instance, superclass first.
// It is inherited, and a category can replace it.
#include "test.h"

@interface Parent : Root @end
@implementation Parent
+ (void)initialize { say("Parent's +initialize, for %s", class_getName([self class])); }
+ (void)poke { say("+poke"); }
- (void)poke { say("-poke"); }
@end

@interface Child : Parent @end
@implementation Child
+ (void)initialize { say("Child's +initialize"); }
@end

@interface Heir : Parent @end
@implementation Heir @end

@interface Replaced : Parent @end
@implementation Replaced
+ (void)initialize { FAIL("the category's method should have run"); }
@end
@implementation Replaced (Replacing)
+ (void)initialize { say("the category's +initialize"); }
@end

int main(void) {
    Heir *heir = class_createInstance(objc_getClass("Heir"), 0);
    say("no message yet");
    [Child poke];
    [Child poke];
    [heir poke];
    [Replaced poke];
    object_dispose(heir);
}
