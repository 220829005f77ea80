#include "shape.h"

@interface Square : Shape <Drawable> @end
@implementation Square
- (int)sides { return [super sides] + 4; }
- (SEL)selector { return @selector(sides); }
- (Protocol *)protocol { return @protocol(Drawable); }
@end

@implementation Shape (Outlined)
+ (void)load { say("loaded once"); }
- (const char *)style { return "outlined"; }
- (void)added {}
@end
