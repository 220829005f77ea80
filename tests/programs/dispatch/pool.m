// The pool grows while its workers are blocked, within bounds, and is still when there is no work.
//! needs: arc apple
#include "queues.h"
#include <sys/resource.h>

enum { MANY = 1000 };

// The item that frees them all is the last to be submitted.
static void survives_blocked_items(dispatch_queue_t (^queue)(void), int uses_pipe) {
    dispatch_group_t group = dispatch_group_create();
    dispatch_semaphore_t gate = dispatch_semaphore_create(0);
    int ends[2];
    CHECK(pipe(ends) == 0);
    int reading = ends[0], writing = ends[1];
    for (int i = 0; i < MANY; i++)
        dispatch_group_async(group, queue(), ^{
            char byte;
            uses_pipe ? CHECK(read(reading, &byte, 1) == 0) : await(gate);
        });
    dispatch_group_async(group, queue(), ^{
        CHECK(count_threads() < MANY / 2 + sysconf(_SC_NPROCESSORS_ONLN));
        close(writing);
        for (int i = 0; i < MANY; i++)
            dispatch_semaphore_signal(gate);
    });
    await_all(group);
    close(reading);
}

static void survives_items_that_wait_for_their_own(void) {
    dispatch_group_t all = dispatch_group_create();
    for (int i = 0; i < MANY; i++)
        dispatch_group_async(all, GLOBAL, ^{
            dispatch_group_t own = dispatch_group_create();
            dispatch_group_async(own, GLOBAL, ^{});
            await_all(own);
        });
    await_all(all);
}

static void serves_others_beside_busy_items(void) {
    static Event stop;
    dispatch_group_t group = dispatch_group_create();
    for (long i = 0; i < sysconf(_SC_NPROCESSORS_ONLN); i++)
        dispatch_group_async(group, GLOBAL, ^{
            while (!has_happened(&stop))
                continue;
        });
    dispatch_async(dispatch_get_global_queue(QOS_CLASS_BACKGROUND, 0), ^{ announce(&stop); });
    await_all(group);
}

static void runs_busy_serial_queues_side_by_side(void) {
    static int arrived;
    dispatch_group_t group = dispatch_group_create();
    for (int i = 0; i < 24; i++)
        dispatch_group_async(group, serial("busy"), ^{
            for (add(&arrived, 1); add(&arrived, 0) < 24;)
                sched_yield();
        });
    await_all(group);
}

// What an item submits is left for its own worker, unless that does not come back for it.
static void rescues_what_a_blocked_worker_submitted(void) {
    dispatch_queue_t first = serial("first"), second = serial("second");
    for (int i = 0; i < 200; i++) {
        dispatch_async(first, ^{
            __block Event done = {0};
            dispatch_async(second, ^{ announce(&done); });
            wait_for(&done);
        });
    }
    dispatch_sync(first, ^{});
}

static long switches(void) {
    struct rusage usage;
    CHECK(getrusage(RUSAGE_SELF, &usage) == 0);
    return usage.ru_nvcsw + usage.ru_nivcsw;
}

// In some stretch, no thread but this one gets a processor.
static void comes_to_rest(void) {
    for (long before = -MANY; switches() - before > 2; usleep(200000))
        before = switches();
}

int main(void) {
    rescues_what_a_blocked_worker_submitted();
    serves_others_beside_busy_items();
    runs_busy_serial_queues_side_by_side();
    survives_items_that_wait_for_their_own();
    for (int uses_pipe = 0; uses_pipe < 2; uses_pipe++) {
        survives_blocked_items(^{ return GLOBAL; }, uses_pipe);
        survives_blocked_items(^{ return serial("blocked"); }, uses_pipe);
    }
    comes_to_rest();
}
