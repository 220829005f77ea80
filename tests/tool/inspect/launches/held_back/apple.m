//! abi: apple
#include "../launch.h"

DECLARE(Between)
@implementation Between
LOAD
@end
