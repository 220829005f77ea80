#include "test.h"

@interface Inner : Root @end
@implementation Inner
+ (void)load { say("Inner"); }
@end

@implementation Inner (Extra)
+ (void)load { say("Inner(Extra)"); }
@end
