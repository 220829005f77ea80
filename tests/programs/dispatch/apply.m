// dispatch_apply runs each index once, in parallel where the queue allows.
//! needs: arc apple
//! flags: -D_GNU_SOURCE
#include "queues.h"

static void covers(size_t count, dispatch_queue_t queue) {
    char *seen = calloc(count + 1, 1);
    dispatch_apply(count, queue, ^(size_t i) {
        if (queue)
            dispatch_assert_queue(queue);
        seen[i]++;
    });
    for (size_t i = 0; i <= count; i++)
        CHECK_EQUAL(seen[i], i < count);
    free(seen);
}

int main(void) {
    dispatch_queue_t shared = concurrent("shared"), single = serial("single");
    for (size_t count = 0; count < 300000; count = 3 * count + 1) {
        covers(count, DISPATCH_APPLY_AUTO);
        covers(count, shared);
    }

    __block size_t next = 0;
    dispatch_queue_t above = dispatch_queue_create_with_target("above", DISPATCH_QUEUE_CONCURRENT, single);
    dispatch_apply(1000, single, ^(size_t i) { CHECK_EQUAL(next++, i); });
    dispatch_apply(1000, above, ^(size_t i) { CHECK_EQUAL(next++, 1000 + i); });

    // A waiting barrier does not hold up a loop inside one that has begun.
    __block int inner = 0;
    dispatch_apply(50, shared, ^(size_t i) {
        dispatch_barrier_async(shared, ^{ CHECK_EQUAL(inner, 2500); });
        dispatch_apply(50, shared, ^(size_t j) { add(&inner, 1); });
    });
    dispatch_barrier_sync(shared, ^{});

    cpu_set_t processors;
    CHECK(sched_getaffinity(0, sizeof processors, &processors) == 0);
    static Event second_began;
    if (CPU_COUNT(&processors) > 1 && access("/sys/fs/cgroup/cpu.max", F_OK) != 0)
        dispatch_apply(2, GLOBAL, ^(size_t i) { (i ? announce : wait_for)(&second_began); });
}
