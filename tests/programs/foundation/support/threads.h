// Runs a block on several threads, each inside a pool.
#include "threading.h"

static void (^thread_body)(void);

static inline void run_thread_body(void) {
    @autoreleasepool {
        thread_body();
    }
}

static inline void on_threads(int count, void (^body)(void)) {
    thread_body = body;
    run_in_threads(count, run_thread_body);
    thread_body = nil;
}
