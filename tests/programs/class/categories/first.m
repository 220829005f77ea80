#include "thing.h"

@interface Thing (First) <Named> @end
@implementation Thing (First)
- (const char *)name { return "First"; }
+ (const char *)name { return "First"; }
- (const char *)onlyInFirst { return "First"; }
@end
