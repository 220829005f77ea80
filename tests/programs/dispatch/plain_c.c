// The function forms work from C, with any compiler and with no blocks.
//! link: -ldispatch
#include "queues.h"

static int total;
static dispatch_queue_t queue;

static void count(void *amount) { total += (int)(intptr_t)amount; }

static void count_index(void *unused, size_t index) { dispatch_sync_f(queue, (void *)index, count); }

static void finish(void *group) {
    dispatch_assert_queue(dispatch_get_main_queue());
    dispatch_release((dispatch_group_t)group);
    dispatch_release(queue);
    say("%d", total);
    exit(0);
}

int main(void) {
    static dispatch_once_t once;
    for (int i = 0; i < 3; i++) {
        dispatch_once_f(&once, (void *)1, count);
        // These ignore it.
        dispatch_release(GLOBAL);
        dispatch_release(dispatch_get_main_queue());
    }
    queue = serial("c");
    dispatch_retain(queue);
    dispatch_release(queue);
    dispatch_async_f(queue, (void *)10, count);
    dispatch_barrier_async_f(queue, (void *)100, count);
    dispatch_barrier_sync_f(queue, (void *)1000, count);
    dispatch_async_and_wait_f(queue, (void *)10000, count);
    dispatch_apply_f(5, DISPATCH_APPLY_AUTO, NULL, count_index);
    dispatch_group_t group = dispatch_group_create();
    dispatch_group_async_f(group, queue, (void *)100000, count);
    dispatch_group_notify_f(group, dispatch_get_main_queue(), group, finish);
    dispatch_main();
}
