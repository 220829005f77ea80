//! needs: arc
#include "tracked.h"

int made_and_living(void) { return living(); }
id make(void) { return [Tracked new]; }

@interface Maker : Root @end
@implementation Maker
+ (id)make { return [Tracked new]; }
@end
