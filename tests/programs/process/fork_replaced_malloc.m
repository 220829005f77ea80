// With a replaced malloc, no thread enters the runtime while a fork is making progress, however slow
// it is and however many follow one another. A handler that waits for such a thread still gets it.
//! needs: native
//! object: ../fork_handlers/early.c
#include "threading.h"
#include <time.h>

extern void (*early_handlers[3])(void);
extern void *__libc_malloc(size_t);

void *malloc(size_t size) { return __libc_malloc(size); }

static int selectors_made;
static Event done;

static void make_selector(void) {
    char name[32];
    snprintf(name, sizeof name, "made%d", __atomic_load_n(&selectors_made, __ATOMIC_SEQ_CST));
    CHECK_STRING(sel_getName(sel_registerName(name)), name);
    __atomic_add_fetch(&selectors_made, 1, __ATOMIC_SEQ_CST);
}

static void make_selectors(void) {
    while (!has_happened(&done)) {
        make_selector();
        usleep(10);
    }
}

static void nothing(void) {}
static void use_selectors(void) { CHECK(sel_registerName("inTheChild")); }
static void wait_for_thread(void) { join_thread(start_thread(make_selector)); }

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static double seconds_of_work;

// It stands for the copying of a large process. The worker may have been just about to count one.
static void work(void) {
    int before = __atomic_load_n(&selectors_made, __ATOMIC_SEQ_CST);
    for (double end = now() + seconds_of_work; now() < end;)
        continue;
    CHECK(__atomic_load_n(&selectors_made, __ATOMIC_SEQ_CST) - before <= 1);
}

int main(void) {
    early_handlers[1] = early_handlers[2] = nothing;
    early_handlers[0] = wait_for_thread;
    CHECK_EQUAL(run_in_child(use_selectors), 0);
    CHECK_EQUAL(selectors_made, 1);

    pthread_t worker = start_thread(make_selectors);
    early_handlers[0] = work;
    seconds_of_work = 0.2;
    CHECK_EQUAL(run_in_child(use_selectors), 0);
    seconds_of_work = 0.002;
    for (int i = 0; i < 100; i++)
        CHECK_EQUAL(run_in_child(use_selectors), 0);
    announce(&done);
    join_thread(worker);
    return 0;
}
