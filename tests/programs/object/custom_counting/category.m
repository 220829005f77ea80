#include "test.h"

extern int calls;

@interface Extended : Root @end
@implementation Extended (Counting)
- (oneway void)release { calls++, [super release]; }
@end
