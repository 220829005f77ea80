// In a static executable the program's constructors run before the runtime's own.
//! needs: counted
//! link: -static
#include "tracked.h"

@implementation Tracked (Loading)
+ (void)load {
    CHECK(objc_getClass("Protocol"));
    [[self new] autorelease];
    say("+load made %d", living());
}
@end

int main(void) { say("main sees %d", living()); }
