// Adding, replacing and exchanging methods takes effect at once, in subclasses that have cached
// the old code too.
#include "test.h"

@interface Parent : Root @end
@implementation Parent
- (int)one { return 1; }
- (int)two { return 2; }
@end

@interface Child : Parent @end
@implementation Child @end

static int three(id self, SEL _cmd) { return 3; }
static int four(id self, SEL _cmd) { return 4; }

static Parent *parent, *child;

static void say_answers(const char *moment) {
    say("%s: parent %d %d, child %d %d", moment, [parent one], [parent two], [child one], [child two]);
}

int main(void) {
    parent = [Parent new];
    child = [Child new];
    say_answers("at first");

    Method one = class_getInstanceMethod([Parent class], @selector(one));
    Method two = class_getInstanceMethod([Parent class], @selector(two));
    method_exchangeImplementations(one, two);
    say_answers("exchanged");

    IMP old = method_getImplementation(one);
    CHECK(method_setImplementation(one, (IMP)three) == old);
    say_answers("set");

    CHECK(!class_addMethod([Parent class], @selector(one), (IMP)four, "i@:"));
    char types[] = "i@:";
    CHECK(class_addMethod([Child class], @selector(one), (IMP)four, types));
    types[0] = 'v';
    CHECK_STRING(method_getTypeEncoding(class_getInstanceMethod([Child class], @selector(one))), "i@:");
    say_answers("overridden");

    CHECK(class_replaceMethod([Parent class], @selector(one), old, "i@:") == (IMP)three);
    say_answers("replaced in the parent");

    class_replaceMethod([Child class], @selector(two), (IMP)three, "i@:");
    say_answers("replaced in the child");
    [parent release];
    [child release];
}
