// A concurrent queue's items overlap, and a barrier has it to itself, in its turn.
//! needs: arc apple
#include "queues.h"

static void readers_overlap(dispatch_queue_t queue) {
    dispatch_group_t arrived = dispatch_group_create(), left = dispatch_group_create();
    for (int i = 0; i < 10; i++)
        dispatch_group_enter(arrived);
    for (int i = 0; i < 10; i++)
        dispatch_group_async(left, queue, ^{
            dispatch_group_leave(arrived);
            await_all(arrived);
        });
    dispatch_sync(queue, ^{ await_all(left); });
}

static void barriers_keep_their_place(dispatch_queue_t queue) {
    __block int writes = 0, reads = 0;
    for (int round = 0; round < 2000; round++) {
        dispatch_block_t read = ^{
            CHECK_EQUAL(writes, round);
            add(&reads, 1);
        };
        dispatch_block_t write = ^{
            dispatch_assert_queue_barrier(queue);
            CHECK_EQUAL(reads, 40 * ++writes);
        };
        for (int i = 0; i < 40; i++)
            (i == 7 && round % 50 == 0 ? dispatch_sync : dispatch_async)(queue, read);
        if (round % 3 == 0)
            dispatch_async(queue, dispatch_block_create(DISPATCH_BLOCK_BARRIER, write));
        else
            (round % 100 == 1 ? dispatch_barrier_sync : dispatch_barrier_async)(queue, write);
    }
    dispatch_sync(queue, ^{ CHECK_EQUAL(writes, 2000); });
}

static void guards_shared_data(void) {
    dispatch_queue_t queue = concurrent("guard");
    __block int left = 0, right = 0;
    dispatch_apply(8, GLOBAL, ^(size_t user) {
        for (int i = 0; i < 5000; i++) {
            if (i % 10 == 0)
                (user % 2 ? dispatch_barrier_sync : dispatch_barrier_async)(queue, ^{ left++, right--; });
            else
                dispatch_sync(queue, ^{ CHECK_EQUAL(left + right, 0); });
        }
    });
    dispatch_barrier_sync(queue, ^{ CHECK_EQUAL(left, 4000); });
}

static void lets_a_reader_in_again(void) {
    dispatch_queue_t queue = concurrent("again");
    __block int inner = 0;
    for (int i = 0; i < 20000; i++) {
        dispatch_async(queue, ^{ dispatch_sync(queue, ^{ add(&inner, 1); }); });
        if (i % 1000 == 0)
            dispatch_barrier_async(queue, ^{ CHECK_EQUAL(inner, i + 1); });
    }
    dispatch_barrier_sync(queue, ^{ CHECK_EQUAL(inner, 20000); });
}

static void holds_items_while_suspended(void) {
    dispatch_queue_t queue = concurrent("suspended");
    __block int ran = 0;
    dispatch_suspend(queue);
    for (int i = 0; i < 100; i++)
        dispatch_async(queue, ^{ add(&ran, 1); });
    dawdle();
    CHECK_EQUAL(add(&ran, 0), 0);
    dispatch_resume(queue);
    dispatch_barrier_sync(queue, ^{ CHECK_EQUAL(ran, 100); });
}

int main(void) {
    dispatch_queue_t nested =
        dispatch_queue_create_with_target("nested", DISPATCH_QUEUE_CONCURRENT, concurrent("below"));
    readers_overlap(GLOBAL);
    readers_overlap(concurrent("readers"));
    readers_overlap(nested);
    barriers_keep_their_place(concurrent("barriers"));
    barriers_keep_their_place(nested);
    guards_shared_data();
    lets_a_reader_in_again();
    holds_items_while_suspended();
}
