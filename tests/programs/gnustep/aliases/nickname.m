// On gnustep-1.x, clang loses the aliases of a file that itself calls class_registerAlias_np.
#include "test.h"

@interface Original : Root @end
@implementation Original @end
@compatibility_alias Nickname Original;
