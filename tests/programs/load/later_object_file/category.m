#include "test.h"

@interface Eager : Root @end
@implementation Eager (Extra)
- (void)extra {}
@end
