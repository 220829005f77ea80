#include "test.h"

@interface Present : Root @end
@implementation Present @end
