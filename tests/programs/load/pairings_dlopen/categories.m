#include "classes.h"

@implementation Neither (Extra)
- (int)extra { return 1; }
@end

@implementation ClassLoads (Extra)
- (int)extra { return 2; }
@end

@implementation CategoryLoads (Extra)
+ (void)load {}
- (int)extra { return 3; }
@end

@implementation BothLoad (Extra)
+ (void)load {}
- (int)extra { return 4; }
@end
