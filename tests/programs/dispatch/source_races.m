// Sources that are cancelled, suspended and released while their events arrive each end exactly once.
//! needs: apple
#include "queues.h"

enum { SOURCES = 4000 };

typedef struct {
    dispatch_source_t source;
    dispatch_group_t everyone;
    int ends[2], inside, cancellations, must_be_cancelled;
} Trial;

static void on_event(void *context) {
    Trial *trial = context;
    CHECK_EQUAL(add(&trial->inside, 1), 1);
    CHECK_EQUAL(trial->cancellations, 0);
    CHECK(dispatch_source_get_data(trial->source) > 0);
    add(&trial->inside, -1);
}

static void on_cancel(void *context) {
    Trial *trial = context;
    CHECK_EQUAL(add(&trial->inside, 0), 0);
    CHECK(dispatch_source_testcancel(trial->source));
    trial->cancellations++;
}

static void on_end(void *context) {
    Trial *trial = context;
    CHECK_EQUAL(add(&trial->inside, 0), 0);
    CHECK_EQUAL(trial->cancellations, trial->must_be_cancelled);
    close(trial->ends[0]);
    close(trial->ends[1]);
    dispatch_group_leave(trial->everyone);
    free(trial);
}

static void run_trial(size_t index, dispatch_group_t everyone, dispatch_queue_t queue) {
    Trial *trial = malloc(sizeof *trial);
    *trial = (Trial){.everyone = everyone, .must_be_cancelled = index % 2};
    CHECK_EQUAL(pipe(trial->ends), 0);
    dispatch_source_type_t types[] = {DISPATCH_SOURCE_TYPE_READ, DISPATCH_SOURCE_TYPE_TIMER, DISPATCH_SOURCE_TYPE_DATA_OR};
    int kind = index % 3;
    dispatch_source_t source = trial->source = dispatch_source_create(types[kind], kind ? 0 : trial->ends[0], 0, queue);
    dispatch_group_enter(everyone);
    dispatch_set_context(source, trial);
    dispatch_set_finalizer_f(source, on_end);
    dispatch_source_set_event_handler_f(source, on_event);
    dispatch_source_set_cancel_handler_f(source, on_cancel);
    dispatch_resume(source);
    for (size_t step = 0; step < index % 7; step++) {
        if (kind == 0)
            write(trial->ends[1], "x", 1);
        else if (kind == 1)
            dispatch_source_set_timer(source, dispatch_time(DISPATCH_TIME_NOW, index % 5 * 10000), 10000, 0);
        else
            dispatch_source_merge_data(source, 1);
        if (index % 11 == step)
            usleep(50);
        dispatch_suspend(source);
        dispatch_resume(source);
    }
    if (trial->must_be_cancelled)
        dispatch_source_cancel(source);
    dispatch_release(source);
}

int main(void) {
    dispatch_group_t everyone = dispatch_group_create();
    dispatch_queue_t single = serial("single");
    // In rounds, so that few descriptors are open at once.
    for (size_t first = 0; first < SOURCES; first += 100) {
        dispatch_apply(100, GLOBAL, ^(size_t i) { run_trial(first + i, everyone, i % 13 < 6 ? single : NULL); });
        await_all(everyone);
    }
    dispatch_release(single);
    dispatch_release(everyone);
}
