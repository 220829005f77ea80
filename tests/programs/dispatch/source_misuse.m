// A mistake with a source ends the program, with one line that names its queue.
//! needs: apple
#include "fatal.h"
#include "queues.h"

static dispatch_source_t new_timer(void) {
    return dispatch_source_create(DISPATCH_SOURCE_TYPE_TIMER, 0, 0, serial("ticks"));
}

static void release_inactive(void) { dispatch_release(new_timer()); }

static void release_suspended(void) {
    dispatch_source_t timer = new_timer();
    dispatch_resume(timer);
    dispatch_suspend(timer);
    dispatch_source_cancel(timer);
    dispatch_release(timer);
}

static void resume_too_often(void) {
    dispatch_source_t timer = new_timer();
    dispatch_activate(timer);
    dispatch_resume(timer);
}

static void merge_into_timer(void) { dispatch_source_merge_data(new_timer(), 1); }

static void wait_an_hour(void) {
    dispatch_after(dispatch_time(DISPATCH_TIME_NOW, 3600 * NSEC_PER_SEC), GLOBAL, ^{});
}

int main(void) {
    check_aborts(release_inactive);
    check_aborts(release_suspended);
    check_aborts(resume_too_often);
    check_aborts(merge_into_timer);
    wait_an_hour();
    check_aborts(wait_an_hour);
    dispatch_debug(new_timer(), "number %d", 1);
}
