//! abi: apple
#include "test.h"

@interface Arriving : Root
@end

@implementation Arriving
@end
