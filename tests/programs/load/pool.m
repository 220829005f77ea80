// +load runs inside an autorelease pool.
//! needs: counted
#include "tracked.h"

static int living_in_load;

@implementation Tracked (Loading)
+ (void)load {
    [[self new] autorelease];
    living_in_load = living();
}
@end

int main(void) {
    CHECK_EQUAL(living_in_load, 1);
    CHECK_EQUAL(living(), 0);
}
