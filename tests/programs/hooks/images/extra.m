#include "test.h"

@interface Extra : Root
@end
@implementation Extra
@end

@interface Untouched : Root
@end
@implementation Untouched
@end
