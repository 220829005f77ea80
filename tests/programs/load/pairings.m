// A class and a category, each with and without +load. Either +load realizes the class, and a
// category that is known by then needs no extension.
#include "pairings.h"

@implementation Neither @end
@implementation Neither (Extra)
- (int)extra { return 1; }
@end

@implementation ClassLoads
+ (void)load {}
@end
@implementation ClassLoads (Extra)
- (int)extra { return 2; }
@end

@implementation CategoryLoads @end
@implementation CategoryLoads (Extra)
+ (void)load {}
- (int)extra { return 3; }
@end

@implementation BothLoad
+ (void)load {}
@end
@implementation BothLoad (Extra)
+ (void)load {}
- (int)extra { return 4; }
@end

int main(void) {
    say_states("at launch");
    for (int i = 0; i < 4; i++)
        CHECK(objc_getClass(names[i]));
    say_states("after a lookup by name");
    message_each();
    say_states("after a message");
}
