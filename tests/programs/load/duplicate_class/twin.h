#include "test.h"

Class twin;

@interface Twin : Root @end
@implementation Twin
+ (void)load { twin = self; }
+ (int)number { return NUMBER; }
@end
