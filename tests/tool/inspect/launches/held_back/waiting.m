#include "../launch.h"

DECLARE(Late)
@interface Orphan : Late
@end

@implementation Orphan
LOAD
@end

DECLARE(Held)
@implementation Held
LOAD
@end

@implementation Held (Too)
LOAD
@end
