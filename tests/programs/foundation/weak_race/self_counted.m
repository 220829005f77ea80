// Releases itself as NSBundle and NSConnection do, without NSObject's -release.
#include "test.h"

@interface SelfCounted : NSObject
@end

@implementation SelfCounted
- (oneway void)release {
    if (NSDecrementExtraRefCountWasZero(self))
        [self dealloc];
}
@end
