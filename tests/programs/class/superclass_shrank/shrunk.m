#include "test.h"

@interface Shrunk : Root @end
@implementation Shrunk @end
