//! abi: gnustep
#include "../launch.h"

DECLARE(Twin)
@implementation Twin
@end

DECLARE(Shared)
@implementation Shared (Library)
LOAD
- (void)draw {}
@end
