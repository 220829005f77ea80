#include "test.h"

@interface Parent : Root @end
@interface Middle : Parent @end
@interface Child : Middle @end
