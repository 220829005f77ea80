#include "test.h"

@interface Library : Root @end
@interface First : Root @end
@interface Last : Root @end
@interface Super : Root @end
@interface Sub : Super @end

@interface Library (Executable)
+ (const char *)origin;
@end
