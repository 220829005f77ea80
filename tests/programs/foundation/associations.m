// Associated values are released when Base frees their owner, after its -dealloc and its ivars.
//! needs: foundation arc
#include "support/threads.h"
#include "tracked.h"

static char key;

@interface Owner : NSObject
@end

@implementation Owner
- (void)dealloc {
    CHECK(objc_getAssociatedObject(self, &key) != nil);
}
@end

static void attach_to(id owner) {
    objc_setAssociatedObject(owner, &key, [Tracked new], OBJC_ASSOCIATION_RETAIN);
    CHECK([objc_getAssociatedObject(owner, &key) isKindOfClass:Tracked.class]);
}

int main(void) {
    @autoreleasepool {
        NSArray *owners = @[
            [Owner new], [NSObject new], [NSMutableString string], [NSProxy alloc],
            [NSIndexPath indexPathWithIndex:5], [NSThread new]
        ];
        for (id owner in owners)
            attach_to(owner);
        CHECK_EQUAL(living(), 6);
    }
    CHECK_EQUAL(living(), 0);

    on_threads(4, ^{
        for (int i = 0; i < 2000; i++) @autoreleasepool {
            // The address is reused at once, and must come with nothing attached.
            Owner *owner = [Owner new];
            CHECK(objc_getAssociatedObject(owner, &key) == nil);
            attach_to(owner);
        }
    });
    CHECK_EQUAL(living(), 0);
}
