// A serial queue runs one item at a time, in order, however the items are given to it.
//! needs: arc apple|gnustep
#include "queues.h"

static void keeps_order(void) {
    dispatch_queue_t queue = serial("order");
    __block int next = 0;
    for (int i = 0; i < 100000; i++) {
        dispatch_block_t item = ^{ CHECK_EQUAL(next++, i); };
        if (i % 1000 == 999)
            dispatch_sync(queue, item);
        else if (i % 2)
            dispatch_async(queue, item);
        else
            dispatch_barrier_async(queue, item);
    }
    CHECK_EQUAL(next, 100000);
}

static void is_a_lock(void) {
    dispatch_queue_t queue = serial("lock");
    dispatch_group_t group = dispatch_group_create();
    __block int total = 0;
    for (int user = 0; user < 8; user++)
        dispatch_group_async(group, GLOBAL, ^{
            for (int i = 0; i < 10000; i++) {
                pthread_t caller = pthread_self();
                if (i % 16 == user)
                    dispatch_async(queue, ^{ total++; });
                else
                    dispatch_sync(queue, ^{
                        CHECK(pthread_equal(caller, pthread_self()));
                        total++;
                    });
            }
        });
    await_all(group);
    dispatch_async_and_wait(queue, ^{ CHECK_EQUAL(total, 80000); });
}

// A worker that is waiting may run the items ahead of it, but none that come later.
static void keeps_a_waiting_workers_place(void) {
    dispatch_queue_t queue = serial("place");
    dispatch_group_t group = dispatch_group_create();
    __block int has_had_turn = 0;
    dispatch_group_async(group, GLOBAL, ^{
        pthread_t caller = pthread_self();
        dispatch_async(queue, ^{
            if (pthread_equal(caller, pthread_self()))
                dispatch_group_async(group, queue, ^{ CHECK(has_had_turn); });
        });
        dispatch_sync(queue, ^{ has_had_turn = 1; });
    });
    await_all(group);
}

static void never_borrows_the_main_thread(void) {
    dispatch_queue_t queue = serial("elsewhere");
    pthread_t main_thread = pthread_self();
    for (int i = 0; i < 1000; i++) {
        dispatch_async(queue, ^{ CHECK(!pthread_equal(main_thread, pthread_self())); });
        dispatch_sync(queue, ^{});
    }
}

static void suspends_between_items(void) {
    dispatch_queue_t queue = serial("suspended");
    dispatch_semaphore_t paused = dispatch_semaphore_create(0);
    __block int ran = 0;
    dispatch_suspend(queue);
    dispatch_async(queue, ^{
        dispatch_suspend(queue);
        dispatch_suspend(queue);
        dispatch_semaphore_signal(paused);
    });
    dispatch_async(queue, ^{ add(&ran, 1); });
    CHECK(dispatch_semaphore_wait(paused, soon()) != 0);
    dispatch_resume(queue);
    await(paused);
    dispatch_resume(queue);
    dawdle();
    CHECK_EQUAL(add(&ran, 0), 0);
    dispatch_resume(queue);
    dispatch_sync(queue, ^{ CHECK_EQUAL(ran, 1); });
}

static void waits_to_be_activated(void) {
    dispatch_queue_t queue = dispatch_queue_create("inactive", DISPATCH_QUEUE_SERIAL_INACTIVE);
    dispatch_queue_t target = serial("target");
    __block int ran = 0;
    dispatch_async(queue, ^{
        dispatch_assert_queue(target);
        add(&ran, 1);
    });
    dispatch_set_target_queue(queue, target);
    dawdle();
    CHECK_EQUAL(add(&ran, 0), 0);
    dispatch_activate(queue);
    dispatch_activate(queue);
    dispatch_sync(queue, ^{ CHECK_EQUAL(ran, 1); });
}

static void is_released_by_an_exception(void) {
    dispatch_queue_t queue = serial("thrown");
    int caught = 0;
    for (int i = 0; i < 2; i++) {
        @try {
            dispatch_sync(queue, ^{ @throw queue; });
        } @catch (id thrown) {
            caught += thrown == queue;
        }
    }
    CHECK_EQUAL(caught, 2);
    dispatch_assert_queue_not(queue);
}

int main(void) {
    keeps_order();
    is_a_lock();
    for (int i = 0; i < 100; i++)
        keeps_a_waiting_workers_place();
    never_borrows_the_main_thread();
    suspends_between_items();
    waits_to_be_activated();
    is_released_by_an_exception();
}
