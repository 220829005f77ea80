// A child can report a mistake although its parent was in the middle of a message at the fork.
#include "threading.h"
#include <fcntl.h>

static int real_stderr;

static void cause_warning(void) { objc_disposeClassPair([Root class]); }

static void warn_in_child(void) {
    dup2(real_stderr, 2);
    cause_warning();
}

int main(void) {
    int ends[2];
    CHECK(pipe(ends) == 0 && fcntl(ends[1], F_SETFL, O_NONBLOCK) == 0);
    while (write(ends[1], "", 1) == 1) {}
    CHECK(fcntl(ends[1], F_SETFL, 0) == 0);

    real_stderr = dup(2);
    dup2(ends[1], 2);
    pthread_t stuck = start_thread(cause_warning);
    dawdle();
    int status = run_in_child(warn_in_child);
    char drained[1 << 16];
    CHECK(read(ends[0], drained, sizeof drained) > 0);
    join_thread(stuck);
    dup2(real_stderr, 2);
    CHECK_EQUAL(status, 0);
}
