// The order of a source's handlers, how it merges data, and how it ends.
//! needs: arc apple
#include "sources.h"
#include "tracked.h"

static dispatch_queue_t queue;
static dispatch_semaphore_t done;

static DISPATCH_RETURNS_RETAINED dispatch_source_t new_source(void) {
    return dispatch_source_create(DISPATCH_SOURCE_TYPE_DATA_ADD, 0, 0, queue);
}

static void merges(dispatch_source_type_t type, uintptr_t expected) {
    dispatch_source_t source = dispatch_source_create(type, 0, 0, NULL);
    dispatch_source_merge_data(source, 6);
    NextEvent next = follow(source);
    dispatch_source_merge_data(source, 3);
    CHECK_EQUAL(next(), expected);
    dispatch_source_merge_data(source, 0);
    check_caused(next, 8, ^{ dispatch_source_merge_data(source, 8); });
    finish(source);
}

static void loses_nothing_and_never_overlaps(void) {
    dispatch_source_t source = dispatch_source_create(DISPATCH_SOURCE_TYPE_DATA_ADD, 0, 0, GLOBAL);
    __block int inside = 0, total = 0;
    dispatch_source_set_event_handler(source, ^{
        CHECK_EQUAL(add(&inside, 1), 1);
        total += dispatch_source_get_data(source);
        add(&inside, -1);
        if (total == 100000)
            dispatch_source_cancel(source);
    });
    dispatch_source_set_cancel_handler(source, ^{ dispatch_semaphore_signal(done); });
    dispatch_resume(source);
    dispatch_apply(100000, GLOBAL, ^(size_t i) { dispatch_source_merge_data(source, 1); });
    await(done);
}

static void registered(void *name) { say("%s: registered", (char *)name); }
static void cancelled(void *name) { say("%s: cancelled", (char *)name); }

static void finalized(void *name) {
    say("%s: finalized", (char *)name);
    dispatch_semaphore_signal(done);
}

static void narrate(char *name, void (^story)(dispatch_source_t)) {
    @autoreleasepool {
        dispatch_source_t source = new_source();
        dispatch_set_context(source, name);
        dispatch_set_finalizer_f(source, finalized);
        dispatch_source_set_registration_handler_f(source, registered);
        dispatch_source_set_cancel_handler_f(source, cancelled);
        Tracked *captured = [Tracked new];
        dispatch_source_set_event_handler(source, ^{
            say("%s: event", captured ? name : "");
            dispatch_semaphore_signal(done);
        });
        dispatch_source_merge_data(source, 1);
        story(source);
    }
    await(done);
    CHECK_EQUAL(living(), 0);
}

static void release_stops_it(void) {
    dispatch_sync(queue, ^{
        @autoreleasepool {
            dispatch_source_t source = new_source();
            Tracked *owner = [Tracked new];
            dispatch_source_set_event_handler(source, ^{ FAIL("%p was released", owner); });
            dispatch_resume(source);
            dispatch_source_merge_data(source, 1);
        }
        // The handler's captures are not released under the feet of whoever released the source.
        CHECK_EQUAL(living(), 1);
    });
    dispatch_sync(queue, ^{ CHECK_EQUAL(living(), 0); });
}

// It is the last reference that goes, from inside the handler.
static void outlasts_its_handler(void) {
    __block dispatch_source_t source = dispatch_source_create(DISPATCH_SOURCE_TYPE_DATA_ADD, 0, 0, GLOBAL);
    __unsafe_unretained dispatch_source_t unretained = source;
    dispatch_set_context(source, "inside");
    dispatch_set_finalizer_f(source, finalized);
    dispatch_source_set_event_handler(source, ^{
        source = nil;
        dawdle();
        say("inside: data %d", (int)dispatch_source_get_data(unretained));
    });
    dispatch_source_merge_data(source, 7);
    dispatch_resume(unretained);
    await(done);
}

static void changes_target_and_handler(void) {
    dispatch_source_t source = new_source();
    dispatch_resume(source);
    for (int i = 0; i < 2; i++) {
        dispatch_queue_t target = serial("target");
        dispatch_set_target_queue(source, target);
        dispatch_source_set_event_handler(source, ^{
            dispatch_assert_queue(target);
            dispatch_semaphore_signal(done);
        });
        dispatch_source_merge_data(source, 1);
        await(done);
    }
}

int main(void) {
    queue = serial("handlers");
    done = dispatch_semaphore_create(0);
    merges(DISPATCH_SOURCE_TYPE_DATA_ADD, 9);
    merges(DISPATCH_SOURCE_TYPE_DATA_OR, 7);
    merges(DISPATCH_SOURCE_TYPE_DATA_REPLACE, 3);
    loses_nothing_and_never_overlaps();

    narrate("whole", ^(dispatch_source_t source) {
        dispatch_resume(source);
        await(done);
        CHECK(!dispatch_source_testcancel(source));
        dispatch_source_cancel(source);
        dispatch_source_cancel(source);
        CHECK(dispatch_source_testcancel(source));
    });
    narrate("early", ^(dispatch_source_t source) {
        dispatch_source_cancel(source);
        dispatch_sync(queue, ^{ say("early: still inactive"); });
        dispatch_activate(source);
    });
    narrate("released", ^(dispatch_source_t source) {
        dispatch_suspend(source);
        dispatch_resume(source);
        dispatch_sync(queue, ^{ say("released: still inactive"); });
        dispatch_resume(source);
        await(done);
    });
    release_stops_it();
    outlasts_its_handler();
    changes_target_and_handler();

    CHECK(!dispatch_source_create(DISPATCH_SOURCE_TYPE_DATA_ADD, 0, 1, NULL));
    CHECK(!dispatch_source_create(DISPATCH_SOURCE_TYPE_READ, -1, 0, NULL));
    CHECK(!dispatch_source_create(DISPATCH_SOURCE_TYPE_SIGNAL, 1000, 0, NULL));
    CHECK(!dispatch_source_create(DISPATCH_SOURCE_TYPE_VNODE, 0, 0, NULL));
}
