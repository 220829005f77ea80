#include "thing.h"

@implementation Thing (Second)
- (const char *)name { return "Second"; }
+ (const char *)name { return "Second"; }
- (id)selfFromSuper { return [super self]; }
@end
