#include "test.h"

@interface Twin : Root
@end

@implementation Twin
+ (void)load { FAIL("the second class was loaded"); }
+ (int)number { return 2; }
@end
