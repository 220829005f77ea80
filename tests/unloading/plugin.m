//! needs: counted
#include "test.h"

@interface Leftover : Root @end
@implementation Leftover
- (void)dealloc {
    say("released at thread exit");
    [super dealloc];
}
@end

void leave_object_in_pool(void) { [[Leftover new] autorelease]; }
