// dispatch_after is never early, and keeps the order of its deadlines.
//! needs: arc apple
#include "sources.h"

enum { COUNT = 3000 };

static uint64_t now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * NSEC_PER_SEC + time.tv_nsec;
}

static void signal_semaphore(void *semaphore) { dispatch_semaphore_signal((__bridge id)semaphore); }

static void is_never_early(clockid_t clock, dispatch_time_t base) {
    dispatch_group_t group = dispatch_group_create();
    for (int i = 0; i < COUNT; i++) {
        uint64_t delay = i * 7919 % COUNT * 10 * NSEC_PER_USEC, earliest = now(clock) + delay;
        dispatch_group_enter(group);
        dispatch_after(dispatch_time(base, delay), GLOBAL, ^{
            CHECK(now(clock) >= earliest);
            dispatch_group_leave(group);
        });
    }
    await_all(group);
}

// Says whether all were still to come when the last was added, without which any order is right.
static bool keeps_order(int64_t head_start) {
    dispatch_queue_t queue = serial("ordered");
    dispatch_semaphore_t done = dispatch_semaphore_create(0);
    uint64_t earliest = now(CLOCK_MONOTONIC) + head_start * NSEC_PER_MSEC;
    dispatch_time_t start = in_ms(head_start);
    __block int next = 0, misplaced = 0;
    for (int slot = COUNT / 2 - 1; slot >= 0; slot--)
        for (int tie = 0; tie < 2; tie++)
            dispatch_after(dispatch_time(start, slot * NSEC_PER_USEC), queue, ^{
                misplaced += next != 2 * slot + tie;
                if (++next == COUNT)
                    dispatch_semaphore_signal(done);
            });
    bool was_in_time = now(CLOCK_MONOTONIC) < earliest;
    await(done);
    CHECK(!was_in_time || misplaced == 0);
    return was_in_time;
}

int main(void) {
    dispatch_semaphore_t done = dispatch_semaphore_create(0);
    dispatch_after(in_ms(3600 * 1000), GLOBAL, ^{ FAIL("an hour has not passed"); });
    dispatch_after(DISPATCH_TIME_FOREVER, GLOBAL, ^{ FAIL("never has come"); });
    dispatch_after_f(soon(), GLOBAL, (__bridge void *)done, signal_semaphore);
    await(done);

    is_never_early(CLOCK_MONOTONIC, DISPATCH_TIME_NOW);
    is_never_early(CLOCK_REALTIME, DISPATCH_WALLTIME_NOW);
    for (int64_t head_start = 20; !keeps_order(head_start);)
        head_start *= 2;

    dispatch_queue_t queue = serial("past");
    __block int calls = 0;
    dispatch_after(DISPATCH_TIME_NOW, queue, ^{ calls++; });
    dispatch_after(in_ms(-1), queue, ^{ calls++; });
    dispatch_sync(queue, ^{ CHECK_EQUAL(calls, 2); });

    dispatch_block_t cancelled = dispatch_block_create(0, ^{ FAIL("it was cancelled"); });
    dispatch_block_cancel(cancelled);
    dispatch_after(soon(), queue, cancelled);
    CHECK_EQUAL(dispatch_block_wait(cancelled, DISPATCH_TIME_FOREVER), 0);

    dispatch_queue_t shared = concurrent("shared");
    dispatch_after(soon(), shared, dispatch_block_create(DISPATCH_BLOCK_BARRIER, ^{
        dispatch_assert_queue_barrier(shared);
        dispatch_semaphore_signal(done);
    }));
    await(done);
}
