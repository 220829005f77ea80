// Threads start, make objects, hand them over, share them and refer to them weakly, and exit. Signal
// handlers count too, and the process forks meanwhile. Every object must be deallocated exactly once.
//
// Usage: counts [SECONDS [SEED [KERNEL]]]. KERNEL says what becomes of `membarrier`: it is working,
// refusing, refusing-midway, or refusing-all-midway with moving and sleeping too.
//! needs: counted
//! object: items.m
#include "counts/items.h"
#include "resident.h"
#include "seccomp.h"

#include <signal.h>
#include <time.h>

enum { THREADS = 4, STEPS = 3000 };

static double seconds = 1;
static unsigned long seed = 1;
static long signals, forks, refusals, rounds, objects, finished;
__thread unsigned long random_state;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static void on_signal(int number) {
    ADD(signals, 1);
    count_in_handler();
}

static void work(void) {
    static long started;
    random_state = seed << 32 | ADD(started, 1);
    for (int steps = below(STEPS); steps > 0; steps--)
        take_step();
    drop_own_items();
    ADD(finished, 1);
}

// Most of what it finds belongs to threads that it does not have.
static void in_child(void) {
    for (int step = 0; step < 300; step++)
        take_step();
}

// A class that is often revoked stops giving its instances an owner, so each round has new ones.
static void run_round(void (*midway)(void)) {
    begin_round();
    pthread_t threads[THREADS];
    for (int generation = 0; generation < 2; generation++) {
        WRITE(finished, 0);
        for (int i = 0; i < THREADS; i++)
            threads[i] = start_thread(work);
        for (int turn = 0; READ(finished) < THREADS; turn++) {
            // Under a sanitizer the counts are behind locks, which a handler may not take.
            if (!is_sanitized())
                pthread_kill(PICK(threads), SIGUSR1);
            take_step();
            if (turn == 3 && midway)
                midway();
            usleep(20);
        }
        for (int i = 0; i < THREADS; i++)
            join_thread(threads[i]);
    }
    drop_own_items();
    objects += end_round();
    rounds++;
}

static void fork_once(void) {
    CHECK_EQUAL(run_in_child(in_child), 0);
    forks++;
}

static void refuse_barrier(void) { answer_call(SYS_membarrier, 0, SECCOMP_RET_ERRNO | EPERM); }

static void refuse_all(void) {
    answer_call(SYS_sched_setaffinity, 0, SECCOMP_RET_ERRNO | EPERM);
    answer_call(SYS_clock_nanosleep, 0, SECCOMP_RET_ERRNO | EPERM);
    refuse_barrier();
}

// A process can be refused midway only once, so this is the whole life of a child.
static void (*refusal)(void);
static void be_refused(void) {
    run_round(refusal);
    run_round(NULL);
}

static void run(const char *kernel) {
    refusal = strcmp(kernel, "refusing-midway") == 0       ? refuse_barrier
              : strcmp(kernel, "refusing-all-midway") == 0 ? refuse_all
                                                           : NULL;
    double end = now() + seconds;
    do {
        run_round(below(8) == 0 ? fork_once : NULL);
        if (refusal) {
            CHECK_EQUAL(run_in_child(be_refused), 0);
            refusals++;
        }
    } while (now() < end);
}

// The runtime asks the kernel as it starts, so only a new program is refused from the start.
static void start_again_refused(char **arguments) {
    refuse_barrier();
    CHECK(setenv("IS_REFUSED", "1", 1) == 0 && execv(arguments[0], arguments) == 0);
}

static void be_refused_from_the_start(void) {
    CHECK(freopen("/dev/null", "w", stdout));
    start_again_refused((char *[]){"./counts", "0.2", "1", "refusing", NULL});
}

int main(int count, char **arguments) {
    seconds = count > 1 ? atof(arguments[1]) : seconds;
    seed = count > 2 ? strtoul(arguments[2], NULL, 0) : seed;
    const char *kernel = count > 3 ? arguments[3] : NULL;
    if (kernel && strcmp(kernel, "refusing") == 0 && !getenv("IS_REFUSED"))
        start_again_refused(arguments);

    random_state = seed;
    CHECK(sigaction(SIGUSR1, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL) == 0);
    if (kernel) {
        run(kernel);
    } else {
        seconds /= 3;
        run("working"), run("refusing-midway"), run("refusing-all-midway");
        // An emulator has no sandboxes, and its programs cannot be started directly.
        if (answer_call(SYS_membarrier, 0, SECCOMP_RET_ALLOW))
            CHECK_EQUAL(run_in_child(be_refused_from_the_start), 0);
    }
    if (count > 1)
        say("%ld objects in %ld rounds, with %ld signals, %ld forks and %ld children refused midway",
            objects, rounds, signals, forks, refusals);
}
