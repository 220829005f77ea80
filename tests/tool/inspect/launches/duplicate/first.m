//! abi: apple
#include "../launch.h"

DECLARE(Twin)
@implementation Twin
LOAD
@end
