#include "test.h"

@interface Rightful : Root @end
@implementation Rightful @end
