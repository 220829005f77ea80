// A timer source counts its firings, and forgets its old schedule when it is given another.
//! needs: arc apple
#include "sources.h"

static dispatch_source_t new_timer(void) {
    return dispatch_source_create(DISPATCH_SOURCE_TYPE_TIMER, 0, DISPATCH_TIMER_STRICT, NULL);
}

static void counts_what_it_missed(dispatch_time_t now) {
    dispatch_source_t timer = new_timer();
    dispatch_source_set_timer(timer, now, NSEC_PER_MSEC, 0);
    NextEvent next = follow(timer);
    CHECK(next() >= 1);
    usleep(20000);
    CHECK(next() >= 20);
    dispatch_source_set_timer(timer, dispatch_time(now, -10 * (int64_t)NSEC_PER_SEC), 3600 * NSEC_PER_SEC, 0);
    CHECK_EQUAL(next(), 1);
    finish(timer);
}

static void can_be_moved(void) {
    dispatch_source_t timer = new_timer();
    NextEvent next = follow(timer);
    void (^fire_soon)(void) = ^{ dispatch_source_set_timer(timer, soon(), DISPATCH_TIME_FOREVER, UINT64_MAX); };
    check_caused(next, 1, fire_soon); // It has no schedule at first,
    check_caused(next, 1, fire_soon); // and none after its one firing.

    // What was pending is dropped, and an early alarm is not taken for the later time.
    dispatch_source_set_timer(timer, DISPATCH_TIME_NOW, 1, 0);
    dispatch_source_set_timer(timer, soon(), DISPATCH_TIME_FOREVER, 0);
    dispatch_source_set_timer(timer, in_ms(3600 * 1000), DISPATCH_TIME_FOREVER, 0);
    check_caused(next, 1, fire_soon);

    dispatch_source_set_timer(timer, DISPATCH_TIME_FOREVER, 1, 0);
    check_caused(next, 1, ^{
        dispatch_source_set_timer(timer, dispatch_walltime(NULL, NSEC_PER_MSEC), DISPATCH_TIME_FOREVER, 0);
    });
    finish(timer);
}

static void many_at_once(void) {
    dispatch_group_t group = dispatch_group_create();
    dispatch_apply(2000, GLOBAL, ^(size_t i) {
        dispatch_source_t timer = new_timer();
        __block int calls = 0;
        dispatch_source_set_event_handler(timer, ^{
            if (++calls == 3)
                dispatch_source_cancel(timer);
        });
        dispatch_group_enter(group);
        dispatch_source_set_cancel_handler(timer, ^{
            CHECK_EQUAL(calls, i % 2 ? 3 : 0);
            dispatch_group_leave(group);
        });
        dispatch_source_set_timer(timer, in_ms(3600 * 1000), NSEC_PER_MSEC, 0);
        dispatch_resume(timer);
        if (i % 2)
            dispatch_source_set_timer(timer, in_ms(i % 11), NSEC_PER_MSEC, i * NSEC_PER_USEC);
        else
            dispatch_source_cancel(timer);
    });
    await_all(group);
}

int main(void) {
    counts_what_it_missed(DISPATCH_TIME_NOW);
    counts_what_it_missed(DISPATCH_WALLTIME_NOW);
    can_be_moved();
    many_at_once();
}
