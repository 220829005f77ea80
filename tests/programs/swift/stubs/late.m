#include "resilient.h"

@implementation Resilient (Late)
- (int)late { return 3; }
@end
