// A mistake that would hang or corrupt the program ends it, with one line that names the queue.
//! needs: apple
#include "fatal.h"
#include "queues.h"

static void nothing(void *unused) {}

static void sync_onto_itself(void) {
    dispatch_queue_t queue = serial("self");
    dispatch_async(queue, ^{ dispatch_sync(queue, ^{}); });
    pause();
}

static void sync_onto_its_target(void) {
    dispatch_queue_t target = serial("target");
    dispatch_sync(dispatch_queue_create_with_target("top", NULL, target), ^{ dispatch_sync(target, ^{}); });
}

static void barrier_inside_reader(void) {
    dispatch_queue_t queue = concurrent("readers");
    dispatch_sync(queue, ^{ dispatch_barrier_sync(queue, ^{}); });
}

static void sync_onto_main(void) { dispatch_sync_f(dispatch_get_main_queue(), NULL, nothing); }

static void leave_too_often(void) {
    dispatch_sync(serial("leaver"), ^{ dispatch_group_leave(dispatch_group_create()); });
}

static void release_suspended(void) {
    dispatch_queue_t queue = serial("two\nlines");
    dispatch_suspend(queue);
    dispatch_async_f(queue, NULL, nothing);
    dispatch_release(queue);
}

static void release_inactive(void) {
    dispatch_release(dispatch_queue_create(NULL, DISPATCH_QUEUE_SERIAL_INACTIVE));
}

static void resume_too_often(void) { dispatch_resume(serial("running")); }

static void target_in_a_circle(void) {
    dispatch_queue_t first = serial("circle");
    dispatch_set_target_queue(first, dispatch_queue_create_with_target("second", NULL, first));
}

static void assert_wrong_queue(void) { dispatch_assert_queue(serial("expected")); }

static void once_again(void) {
    static dispatch_once_t word;
    dispatch_once(&word, ^{ once_again(); });
}

static void null_block(void) {
    dispatch_block_t volatile block = NULL;
    dispatch_async(GLOBAL, block);
}

static void cancel_plain_block(void) { dispatch_block_cancel(^{}); }

static void throw_from_item(void) {
    dispatch_async(GLOBAL, ^{ @throw [NSObject new]; });
    pause();
}

static void submit(void) { dispatch_async_f(GLOBAL, NULL, nothing); }

int main(void) {
    void (*mistakes[])(void) = {
        sync_onto_itself, sync_onto_its_target, barrier_inside_reader, sync_onto_main, leave_too_often,
        release_suspended, release_inactive, resume_too_often, target_in_a_circle, assert_wrong_queue,
        once_again, null_block, cancel_plain_block, throw_from_item,
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++)
        check_aborts(mistakes[i]);
    submit();
    check_aborts(submit);
}
