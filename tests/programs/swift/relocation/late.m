#include "test.h"

@interface Mover : NSObject
@end
@implementation Mover (Late)
- (int)late { return 3; }
@end

Class referenced(void) { return [Mover class]; }
