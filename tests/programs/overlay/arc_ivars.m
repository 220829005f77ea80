// NSCopyObject and key-value coding respect the ownership of ARC's ivars.
//! needs: foundation|apple-foundation arc
//! object: copy.c
#include "tracked.h"

void *copy_of(void *object);

@interface Holder : NSObject {
  @public
    id _held;
    __weak id _watched;
    __unsafe_unretained id _noted;
}
@end

@implementation Holder
@end

@interface Heir : Holder {
  @public
    int count;
    __weak id isOwner;
}
@end

@implementation Heir
@end

static Heir *heir;

@interface Dying : Tracked
@end

@implementation Dying
- (void)dealloc {
    CHECK([heir valueForKey:@"owner"] == nil);
}
@end

int main(void) {
    heir = [Heir new];
    __attribute__((objc_precise_lifetime)) id watched = [Dying new], noted = [Tracked new];
    Heir *copy;
    @autoreleasepool {
        [heir setValuesForKeysWithDictionary:@{
            @"held" : [Tracked new], @"watched" : watched, @"owner" : watched, @"count" : @3
        }];
#if ABI_APPLE_FOUNDATION
        [heir setValue:noted forKey:@"noted"];
#else
        // This ABI does not record that an ivar is unretained.
        heir->_noted = noted;
#endif
        CHECK([heir valueForKey:@"owner"] == watched && [heir valueForKey:@"noted"] == noted);
        copy = (__bridge_transfer id)copy_of((__bridge void *)heir);
        CHECK(copy->_watched == watched && copy->isOwner == watched && copy->count == 3);
        [heir setValue:nil forKey:@"held"];
    }
    CHECK_EQUAL(living(), 3);
    watched = noted = nil;
    CHECK_EQUAL(living(), 1);
    CHECK(!heir->_watched && !copy->_watched && !copy->isOwner);
    copy = nil;
    CHECK_EQUAL(living(), 0);
}
