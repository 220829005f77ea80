// A subclass that its superclass's +initialize messages is initialized at once, but other threads
// are let in only when the superclass has finished.
#include "threading.h"

static Event child_done, parent_done;

@interface Parent : Root @end
@interface Child : Parent @end

@implementation Child
+ (void)initialize { say("Child"); }
@end

@implementation Parent
+ (void)initialize {
    say("Parent begins");
    [Child class];
    announce(&child_done);
    dawdle();
    say("Parent ends");
    announce(&parent_done);
}
@end

static void use_child(void) {
    wait_for(&child_done);
    [Child class];
    CHECK(has_happened(&parent_done));
}

int main(void) {
    pthread_t other = start_thread(use_child);
    [Parent class];
    join_thread(other);
}
