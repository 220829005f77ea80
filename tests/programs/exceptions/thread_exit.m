// pthread_exit and cancellation unwind through Objective-C frames.
#include "shared/thread_exit.h"

static void *swallowed(void *unused) {
    @try {
        pthread_exit(&lock);
    } @catch (...) {
    }
    return NULL;
}

int main(void) {
    run_exit_checks();
    CHECK(result_of(swallowed) == &lock);
}
