// A thread may exit with pools open, and its NSThread may then be freed on another.
//! needs: apple-foundation
#include "threading.h"
#include "tracked.h"

int main(void) {
    NSThread *thread;
    @autoreleasepool {
        thread = [[NSThread alloc] initWithBlock:^{
            [NSAutoreleasePool new];
            [NSAutoreleasePool new];
            [[Tracked new] autorelease];
            [NSThread exit];
        }];
        [thread start];
    }
    while (!thread.isFinished || thread.retainCount > 1 || living() > 0)
        usleep(100);
    [thread release];
}
