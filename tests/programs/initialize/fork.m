// The child of a threaded fork can initialize classes, and finish a +initialize of the forking
// thread. Only a class whose +initialize the fork cut off is fatal.
#include "threading.h"
#include <signal.h>

static Event entered, forked;

@interface CutOff : Root @end
@implementation CutOff
+ (void)initialize {
    announce(&entered);
    wait_for(&forked);
}
@end

@interface Fresh : Root @end
@implementation Fresh
+ (void)initialize { say("Fresh is initialized"); }
@end

static pid_t child;

@interface Forking : Root @end
@implementation Forking
+ (void)initialize { child = fork(); }
@end

static void use_cut_off(void) { [CutOff class]; }
static void use_fresh(void) { [Fresh class]; }

int main(void) {
    pthread_t thread = start_thread(use_cut_off);
    wait_for(&entered);

    CHECK_EQUAL(run_in_child(use_fresh), 0);

    [Forking class];
    if (child == 0)
        _Exit([Forking class] ? 0 : 1);
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);

    status = run_in_child(use_cut_off);
    CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);

    announce(&forked);
    join_thread(thread);
    use_cut_off();
}
