// Sixteen threads do everything at once, while one more loads plug-ins and another forks. Every
// answer must have been right at some moment of its call, no thread may stall, and memory stays flat.
//
// Usage: threads [SECONDS [SEED]]. The seed fixes each thread's choices, though not their interleaving.
//! needs: counted
//! object: sends.m objects.m
//! plugin: plugin.m
#include "resident.h"
#include "threads/stress.h"
#include <fcntl.h>
#include <sys/sendfile.h>
#include <time.h>

enum { WORKERS = 16, THREADS = WORKERS + 2, PLUGINS = 40 };

// What may be added after the first fifth of the run. Plug-ins are never unloaded, and take a part.
enum { ALLOWED_GROWTH_KIB = 4096 };

static struct {
    const char *name;
    void (*perform)(void);
    unsigned weight;
    long count;
} actions[] = {
    {"sends to swizzled methods", send_to_fixed_class, 200},
    {"sends to made classes", send_to_made_class, 300},
    {"sends to plug-ins", send_to_plugin, 30},
    {"swizzles", swizzle, 40},
    {"added methods", add_method, 60},
    {"families of classes", replace_family, 4},
    {"weak stores", store_weakly, 80},
    {"weak loads", load_weakly, 140},
    {"associations", associate, 70},
    {"locks", synchronize, 70},
    {"throws", throw_and_catch, 6},
};

static double start, seconds = 2;
static long forks, steps[THREADS];
static Event over;
__thread unsigned long random_state;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

// How long a thread may make no progress. A long run may be in the background of a busy machine.
static unsigned patience(void) { return 50 + seconds / 2; }

// Takes a few steps. The weights add up to 1000.
static void work(void) {
    long counts[COUNT(actions)] = {0};
    void *pool = objc_autoreleasePoolPush();
    for (int step = 0; step < 100; step++) {
        unsigned chosen = 0;
        for (unsigned lot = below(1000); lot >= actions[chosen].weight; chosen++)
            lot -= actions[chosen].weight;
        actions[chosen].perform();
        counts[chosen]++;
        if (below(8) == 0) {
            objc_autoreleasePoolPop(pool);
            pool = objc_autoreleasePoolPush();
        }
    }
    objc_autoreleasePoolPop(pool);
    for (unsigned i = 0; i < COUNT(actions); i++)
        ADD(actions[i].count, counts[i]);
}

// They are spread over the run. Each copy of the file is a new image to the dynamic linker.
static void load_next_plugin(void) {
    usleep(10000);
    if (now() - start < READ(plugins.started) * seconds / PLUGINS)
        return;
    char path[] = "./copy-XXXXXX";
    int original = open("plugin.so", O_RDONLY), copy = mkstemp(path);
    CHECK(sendfile(copy, original, NULL, 1 << 30) > 0 && close(original) == 0 && close(copy) == 0);
    ADD(plugins.started, 1);
    void *handle = dlopen(path, RTLD_NOW);
    ADD(plugins.finished, 1);
    CHECK(unlink(path) == 0 && handle && dlclose(handle) == 0);
}

// The child uses everything that the other threads were in the middle of, but the made classes,
// whose +initialize may have been cut off.
static void in_child(void) {
    alarm(patience());
    forget_lock_holders();
    renew_families();
    for (int step = 0; step < 20; step++)
        for (unsigned i = 0; i < COUNT(actions); i++)
            actions[i].perform();
}

static void fork_once(void) {
    CHECK_EQUAL(run_in_child(in_child), 0);
    ADD(forks, 1);
    usleep(50000);
}

static unsigned long seed = 1;

static void *repeat(void *argument) {
    long index = (long)argument;
    random_state = seed * THREADS + index;
    do {
        (index < WORKERS ? work : index == WORKERS ? load_next_plugin : fork_once)();
        ADD(steps[index], 1);
    } while (!has_happened(&over));
    return NULL;
}

static void watch_until(double end) {
    static long seen[THREADS];
    static double seen_at[THREADS];
    while (now() < end) {
        for (int i = 0; i < THREADS; i++) {
            if (READ(steps[i]) != seen[i] || !seen_at[i])
                seen[i] = READ(steps[i]), seen_at[i] = now();
            if (now() - seen_at[i] > patience())
                FAIL("thread %d has stalled", i);
        }
        usleep(20000);
    }
}

int main(int count, char **arguments) {
    seconds = count > 1 ? atof(arguments[1]) : seconds;
    seed = count > 2 ? strtoul(arguments[2], NULL, 0) : seed;
    set_up_sends();
    set_up_objects();

    pthread_t threads[THREADS];
    start = now();
    for (long i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], NULL, repeat, (void *)i) == 0);
    watch_until(start + seconds / 5);
    long early = resident_kib();
    watch_until(start + seconds);
    long late = resident_kib();
    announce(&over);
    alarm(patience());
    for (int i = 0; i < THREADS; i++)
        join_thread(threads[i]);

    check_sends_are_over();
    check_objects_are_gone();
    if (count > 1) {
        for (unsigned i = 0; i < COUNT(actions); i++)
            say("%11ld %s", actions[i].count, actions[i].name);
        say("%11ld plug-ins\n%11ld forks", plugins.finished, forks);
        say("%11ld KiB after a fifth of the run\n%11ld KiB at its end", early, late);
    }
    // A short run may still be starting at its first fifth.
    if (seconds >= 30 && !is_sanitized())
        CHECK(late - early < ALLOWED_GROWTH_KIB);
}
