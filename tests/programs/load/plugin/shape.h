#include "test.h"

@protocol Drawable
- (int)sides;
@end

@interface Shape : Root @end

@interface Shape (Methods)
- (int)sides;
- (const char *)style;
- (SEL)selector;
- (Protocol *)protocol;
@end
