#include "parent.h"

@implementation Parent
+ (void)load { say("Parent"); }
+ (int)answer { return 1; }
@end
