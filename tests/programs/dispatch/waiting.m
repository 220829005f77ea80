// Groups, semaphores, once, and blocks that can be cancelled or waited for.
//! needs: arc apple
#include "queues.h"

static void groups(void) {
    dispatch_group_t group = dispatch_group_create();
    dispatch_queue_t queue = serial("notified");
    __block int notified = 0;
    CHECK_EQUAL(dispatch_group_wait(group, DISPATCH_TIME_NOW), 0);
    for (int round = 0; round < 3; round++) {
        dispatch_group_enter(group);
        for (int i = 0; i < 2; i++)
            dispatch_group_notify(group, queue, ^{ CHECK_EQUAL(notified++, 2 * round + i); });
        CHECK(dispatch_group_wait(group, DISPATCH_TIME_NOW) != 0);
        CHECK(dispatch_group_wait(group, dispatch_walltime(NULL, NSEC_PER_MSEC)) != 0);
        dispatch_sync(queue, ^{ CHECK_EQUAL(notified, 2 * round); });
        dispatch_group_leave(group);
    }
    dispatch_group_notify(group, queue, ^{ notified++; });
    dispatch_sync(queue, ^{ CHECK_EQUAL(notified, 7); });

    // The next item must not keep the last one's group waiting.
    dispatch_suspend(queue);
    dispatch_group_async(group, queue, ^{});
    dispatch_async(queue, ^{ await_all(group); });
    dispatch_resume(queue);
    dispatch_sync(queue, ^{});
}

static void semaphores(void) {
    CHECK(!dispatch_semaphore_create(-1));
    dispatch_semaphore_t room = dispatch_semaphore_create(3);
    dispatch_group_t group = dispatch_group_create();
    __block int inside = 0;
    for (int i = 0; i < 2000; i++)
        dispatch_group_async(group, GLOBAL, ^{
            while (dispatch_semaphore_wait(room, dispatch_time(DISPATCH_TIME_NOW, 1000 * (i % 50))))
                continue;
            CHECK(add(&inside, 1) <= 3);
            if (i % 20 == 0)
                usleep(200);
            add(&inside, -1);
            dispatch_semaphore_signal(room);
        });
    await_all(group);
    for (int i = 0; i < 4; i++)
        CHECK_EQUAL(dispatch_semaphore_wait(room, DISPATCH_TIME_NOW) != 0, i == 3);
    CHECK_EQUAL(dispatch_semaphore_signal(room), 0);
}

static void once(void) {
    static dispatch_once_t word;
    __block int value = 0;
    @try {
        dispatch_once(&word, ^{ @throw GLOBAL; });
    } @catch (id thrown) {
        value = 1;
    }
    dispatch_apply(8, GLOBAL, ^(size_t i) {
        dispatch_once(&word, ^{
            dawdle();
            value++;
        });
        CHECK_EQUAL(value, 2);
    });
}

static void blocks(void) {
    dispatch_queue_t queue = serial("blocks");
    __block int ran = 0, notified = 0;
    dispatch_block_t kept = dispatch_block_create(0, ^{ ran += 1; });
    dispatch_block_t cancelled = dispatch_block_create(0, ^{ ran += 10; });
    dispatch_block_notify(cancelled, queue, ^{ notified++; });
    dispatch_block_cancel(cancelled);
    CHECK(dispatch_block_testcancel(cancelled) && !dispatch_block_testcancel(kept));
    CHECK(dispatch_block_wait(kept, soon()) != 0);
    dispatch_async(queue, cancelled);
    dispatch_async(queue, kept);
    CHECK_EQUAL(dispatch_block_wait(kept, DISPATCH_TIME_FOREVER), 0);
    kept();
    dispatch_block_perform(0, kept);
    dispatch_sync(queue, ^{ CHECK(ran == 3 && notified == 1); });

    dispatch_block_create_with_qos_class(0, QOS_CLASS_UTILITY, 0, ^{ ran = qos_class_self(); })();
    CHECK_EQUAL(ran, QOS_CLASS_UTILITY);
    CHECK(!dispatch_block_create(1 << 20, ^{}));
}

static void times(void) {
    dispatch_time_t now = dispatch_time(DISPATCH_TIME_NOW, 0), wall = dispatch_walltime(NULL, 0);
    CHECK_EQUAL(dispatch_time(now, 5) - now, 5);
    CHECK_EQUAL(dispatch_time(dispatch_time(wall, 5), -5), wall);
    CHECK(dispatch_time(now, INT64_MAX) == DISPATCH_TIME_FOREVER);
    CHECK(dispatch_time(wall, INT64_MAX) == DISPATCH_TIME_FOREVER);
    CHECK(dispatch_time(DISPATCH_TIME_FOREVER, -1) == DISPATCH_TIME_FOREVER);
    CHECK(dispatch_semaphore_wait(dispatch_semaphore_create(0), dispatch_time(now, INT64_MIN)) != 0);
    CHECK(dispatch_semaphore_wait(dispatch_semaphore_create(0), dispatch_time(wall, INT64_MIN)) != 0);
}

int main(void) {
    groups();
    semaphores();
    once();
    blocks();
    times();
}
