// A class and a category, each with and without +load. Either +load realizes the class, and a
// category that is known by then needs no extension.
#include "state.h"

@interface Neither : Root @end
@implementation Neither @end
@implementation Neither (Extra)
- (int)extra { return 1; }
@end

@interface ClassLoads : Root @end
@implementation ClassLoads
+ (void)load {}
@end
@implementation ClassLoads (Extra)
- (int)extra { return 2; }
@end

@interface CategoryLoads : Root @end
@implementation CategoryLoads @end
@implementation CategoryLoads (Extra)
+ (void)load {}
- (int)extra { return 3; }
@end

@interface BothLoad : Root @end
@implementation BothLoad
+ (void)load {}
@end
@implementation BothLoad (Extra)
+ (void)load {}
- (int)extra { return 4; }
@end

@interface Root (Extra)
- (int)extra;
@end

static const char *names[] = {"Neither", "ClassLoads", "CategoryLoads", "BothLoad"};

static void say_states(const char *moment) {
    say("-- %s", moment);
    for (int i = 0; i < 4; i++)
        say_state(names[i]);
}

int main(void) {
    say_states("at launch");
    for (int i = 0; i < 4; i++)
        CHECK(objc_getClass(names[i]));
    say_states("after a lookup by name");
    for (int i = 0; i < 4; i++) {
        Root *object = [objc_getClass(names[i]) new];
        CHECK_EQUAL([object extra], i + 1);
        [object release];
    }
    say_states("after a message");
}
