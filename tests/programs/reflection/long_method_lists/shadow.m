#include "test.h"

@interface Long : Root @end

@implementation Long (Shadow)
- (long)method00123 { return -1; }
@end
