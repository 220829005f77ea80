#include "test.h"

@interface Neither : Root @end
@interface ClassLoads : Root @end
@interface CategoryLoads : Root @end
@interface BothLoad : Root @end

@interface Root (Extra)
- (int)extra;
@end
