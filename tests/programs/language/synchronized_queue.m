// Leaving @synchronized wakes one waiter, so sleeps grow with the number of threads, not its square.
//! needs: native
#include "threading.h"
#include <objc/objc-sync.h>
#include <sys/resource.h>

enum { THREADS = 64 };

static id contested;
static int entries;

static void take_turn(void) {
    objc_sync_enter(contested);
    entries++;
    usleep(1000);
    objc_sync_exit(contested);
}

static long sleeps_in_contest(void) {
    struct rusage before, after;
    getrusage(RUSAGE_SELF, &before);
    run_in_threads(THREADS, take_turn);
    getrusage(RUSAGE_SELF, &after);
    return after.ru_nvcsw - before.ru_nvcsw;
}

int main(void) {
    contested = [Root new];
    CHECK(sleeps_in_contest() < THREADS * THREADS / 4);

    // With a neighbour in the place that a stripe has for one lock, this one goes in the table.
    id neighbour = (id)((char *)contested + 8);
    objc_sync_enter(neighbour);
    CHECK(sleeps_in_contest() < THREADS * THREADS / 4);
    objc_sync_exit(neighbour);
    CHECK_EQUAL(entries, 2 * THREADS);
    return 0;
}
