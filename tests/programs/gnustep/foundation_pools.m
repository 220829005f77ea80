// Base builds NSAutoreleasePool on the runtime's pools. It pops one and goes on using it, and its
// -autorelease ends by calling objc_autorelease.
//! needs: gnustep|gnustep-1
#include "tracked.h"
#include <objc/objc-arc.h>

@interface NSAutoreleasePool : Root @end
@implementation NSAutoreleasePool
- (void)_ARCCompatibleAutoreleasePool {}
+ (void)addObject:(id)object { objc_autorelease(object); }
@end

static int autoreleases;

@interface Custom : Tracked @end
@implementation Custom
- (id)autorelease {
    autoreleases++;
    [NSAutoreleasePool addObject:self];
    return self;
}
@end

// From gnustep-2.2 on, clang compiles [object autorelease] to a call of objc_autorelease.
static id send_autorelease(id object) { return objc_msgSend(object, @selector(autorelease)); }

int main(void) {
    void *outer = objc_autoreleasePoolPush();
    id survivor = send_autorelease([Custom new]);
    void *inner = objc_autoreleasePoolPush();
    for (int round = 1; round <= 3; round++) {
        id object = objc_autorelease([send_autorelease([Custom new]) retain]);
        CHECK_EQUAL(autoreleases, 1 + round);
        CHECK_EQUAL(objc_arc_autorelease_count_np(), 3);
        CHECK_EQUAL(objc_arc_autorelease_count_for_object_np(object), 2);
        CHECK_EQUAL(objc_arc_autorelease_count_for_object_np(survivor), 1);
        objc_autoreleasePoolPop(inner);
        CHECK_EQUAL(living(), 1);
    }
    objc_autoreleasePoolPop(outer);
    objc_autoreleasePoolPop(inner);
    CHECK_EQUAL(living(), 0);
}
