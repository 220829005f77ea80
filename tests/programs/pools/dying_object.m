// An object that is autoreleased or returned during its own -dealloc is not released again later.
#include <objc/objc-arc.h>
#include "tracked.h"

@interface Dying : Tracked
@end

@implementation Dying
- (void)dealloc {
    CHECK([[self retain] autorelease] == self);
    CHECK(objc_retainAutorelease(self) == self);
    CHECK(objc_retainAutoreleaseReturnValue(self) == self);
    [super dealloc];
}
@end

int main(void) {
    // The larger one comes from malloc, and is counted in the side table.
    for (size_t extra = 0; extra <= 4096; extra += 4096) {
        void *pool = objc_autoreleasePoolPush();
        [[class_createInstance([Dying class], extra) init] release];
        CHECK(living() == 0);
        objc_autoreleasePoolPop(pool);
    }
    return 0;
}
