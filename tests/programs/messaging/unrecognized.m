// An unhandled message ends the process with a line that names the class and the selector.
//! needs: counted
//! signal: SIGABRT
#include "test.h"

@interface Mute : Root @end
@implementation Mute @end

@interface Mute (Missing)
- (void)sing:(int)verse;
@end

int main(void) { [(Mute *)[Mute new] sing:1]; }
