// What the tests of dispatch's sources and I/O share. It needs ARC.
#pragma once
#include "queues.h"

static inline dispatch_time_t in_ms(int64_t delay) {
    return dispatch_time(DISPATCH_TIME_NOW, delay * NSEC_PER_MSEC);
}

typedef uintptr_t (^NextEvent)(void);

// Starts the source, and gives a block that waits for an event and returns its data. The source is
// suspended after each event until the next call, so the test decides what has happened by then.
static inline NextEvent follow(dispatch_source_t source) {
    dispatch_semaphore_t came = dispatch_semaphore_create(0);
    __block uintptr_t data;
    dispatch_source_set_event_handler(source, ^{
        data = dispatch_source_get_data(source);
        dispatch_suspend(source);
        dispatch_semaphore_signal(came);
    });
    dispatch_suspend(source);
    dispatch_activate(source);
    return ^{
        dispatch_resume(source);
        await(came);
        return data;
    };
}

// Cancels a source that is being followed, and waits for its cancel handler.
static inline void finish(dispatch_source_t source) {
    dispatch_semaphore_t cancelled = dispatch_semaphore_create(0);
    dispatch_source_set_cancel_handler(source, ^{ dispatch_semaphore_signal(cancelled); });
    dispatch_source_cancel(source);
    dispatch_resume(source);
    await(cancelled);
}

// The next event must have this data, and must not come before its cause, which is put off a little.
static inline void check_caused(NextEvent next, uintptr_t data, void (^cause)(void)) {
    __block int is_caused = 0;
    dispatch_block_t later = dispatch_block_create(0, ^{
        add(&is_caused, 1);
        cause();
    });
    dispatch_after(in_ms(20), GLOBAL, later);
    CHECK_EQUAL(next(), data);
    CHECK_EQUAL(add(&is_caused, 0), 1);
    dispatch_block_wait(later, DISPATCH_TIME_FOREVER);
}

// An empty folder that the test removes. Its path is good until the next call.
static inline char *new_folder(void) {
    static char path[64];
    CHECK(mkdtemp(strcpy(path, "/tmp/oxobjc-dispatch-XXXXXX")));
    return path;
}

// A file that has no name, with its position at the start.
static inline int file_of(const char *text) {
    int file = dup(fileno(tmpfile()));
    CHECK_EQUAL(pwrite(file, text, strlen(text), 0), strlen(text));
    return file;
}

static inline dispatch_data_t data_of(const char *text) {
    return dispatch_data_create(text, strlen(text), NULL, DISPATCH_DATA_DESTRUCTOR_DEFAULT);
}

// It is good until this thread's next call.
static inline const char *text_of(dispatch_data_t data) {
    static __thread char text[256];
    text[dispatch_data_get_size(data)] = 0;
    dispatch_data_apply(data, ^bool(dispatch_data_t region, size_t offset, const void *bytes, size_t size) {
        return memcpy(text + offset, bytes, size);
    });
    return text;
}
