// A pool that is open when the process exits is left alone, so that no -dealloc runs after the
// exit handlers.
#include "test.h"
#include <objc/objc-arc.h>

@interface Survivor : Root @end
@implementation Survivor
- (void)dealloc {
    say("deallocated");
    [super dealloc];
}
@end

static void say_goodbye(void) { say("exit handler"); }

int main(void) {
    atexit(say_goodbye);
    objc_autoreleasePoolPush();
    [[Survivor new] autorelease];
}
