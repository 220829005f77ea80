// The runtime's calls stop going straight to the count once a class has its own retain, release
// or autorelease: compiled in, inherited, added, swizzled or brought by a plug-in.
//! needs: counted
//! plugin: category.m
#include "test.h"
#include <objc/objc-arc.h>

int calls;

@interface Overrides : Root @end
@implementation Overrides
- (id)retain { return calls++, [super retain]; }
- (oneway void)release { calls++, [super release]; }
- (id)autorelease { return calls++, [super autorelease]; }
@end

@interface Inherits : Overrides @end
@implementation Inherits @end
@interface Gains : Root @end
@implementation Gains @end
@interface GainsChild : Gains @end
@implementation GainsChild @end
@interface Extended : Root @end
@implementation Extended @end
@interface Plain : Root @end
@implementation Plain @end

static id (*root_retain)(id, SEL);
static id counting_retain(id self, SEL _cmd) { return calls++, root_retain(self, _cmd); }

// How many custom methods two retains, a release and an autorelease reach.
static int custom_calls(Class cls) {
    id object = [cls new];
    calls = 0;
    void *pool = objc_autoreleasePoolPush();
    objc_release(objc_retain(objc_retain(object)));
    objc_autorelease(object);
    int seen = calls;
    objc_autoreleasePoolPop(pool);
    CHECK_EQUAL([object retainCount], 1);
    [object release];
    return seen;
}

int main(void) {
    Method retain = class_getInstanceMethod([Root class], @selector(retain));
    root_retain = (void *)method_getImplementation(retain);
    CHECK_EQUAL(custom_calls([Overrides class]), 4);
    CHECK_EQUAL(custom_calls([Inherits class]), 4);

    CHECK_EQUAL(custom_calls([GainsChild class]), 0);
    class_addMethod([Gains class], @selector(retain), (IMP)counting_retain, "@@:");
    CHECK_EQUAL(custom_calls([GainsChild class]), 2);

    CHECK_EQUAL(custom_calls([Extended class]), 0);
    load_plugin("category");
    CHECK_EQUAL(custom_calls([Extended class]), 1);

    CHECK_EQUAL(custom_calls([Plain class]), 0);
    method_setImplementation(retain, (IMP)counting_retain);
    CHECK_EQUAL(custom_calls([Plain class]), 2);
}
