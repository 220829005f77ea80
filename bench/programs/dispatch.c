// Everyday uses of dispatch. The same source is built against each library.
// With no argument it lists the workloads. Given one, it runs it, checks its answer, and prints
// the elapsed and CPU milliseconds and the KiB of private memory that it added at its peak.
#include <dispatch/dispatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define GLOBAL dispatch_get_global_queue(DISPATCH_QUEUE_PRIORITY_DEFAULT, 0)
#define REPEAT(index, count) for (long index = 0; index < (count); index++)

static void expect(long actual, long expected) {
    if (actual != expected) {
        fprintf(stderr, "the answer is %ld, not %ld\n", actual, expected);
        exit(1);
    }
}

// About a nanosecond for each step.
static void compute(long steps) {
    unsigned long state = 1;
    REPEAT(step, steps) {
        state = state * 6364136223846793005 + 1;
        __asm__ volatile("" : "+r"(state));
    }
}

static void join(dispatch_group_t group) {
    dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
    dispatch_release(group);
}

// Some users each append lines to a log, and wait for it now and then.
static void log_lines(long users, long lines, long between_flushes) {
    dispatch_queue_t log = dispatch_queue_create("log", NULL);
    __block long written = 0;
    dispatch_apply(users, GLOBAL, ^(size_t user) {
        REPEAT(line, lines) {
            dispatch_async(log, ^{ written += line >= 0; });
            if ((line + 1) % between_flushes == 0)
                dispatch_sync(log, ^{});
        }
    });
    dispatch_sync(log, ^{ expect(written, users * lines); });
}

// Objects that each guard their data with a queue.
static void lock(long users, long calls, long objects, long steps) {
    struct { dispatch_queue_t guard; long total; } *accounts = calloc(objects, sizeof *accounts);
    REPEAT(index, objects) accounts[index].guard = dispatch_queue_create("guard", NULL);
    dispatch_group_t group = dispatch_group_create();
    REPEAT(user, users) dispatch_group_async(group, GLOBAL, ^{
        REPEAT(call, calls / objects) REPEAT(index, objects) {
            dispatch_sync(accounts[index].guard, ^{ accounts[index].total++; });
            compute(steps);
        }
    });
    join(group);
    REPEAT(index, objects) expect(accounts[index].total, users * calls / objects);
}

static void lock_alone(long calls, long objects, long unused) { lock(1, calls, objects, 0); }

static void lock_shared(long users, long calls, long steps) { lock(users, calls, 1, steps); }

static void fan_out(long rounds, long items, long steps) {
    char *done = calloc(items, 1);
    REPEAT(round, rounds) {
        dispatch_group_t group = dispatch_group_create();
        REPEAT(item, items) dispatch_group_async(group, GLOBAL, ^{
            compute(steps);
            done[item]++;
        });
        join(group);
    }
    REPEAT(item, items) expect(done[item], (char)rounds);
}

// As when each request or model object has a queue of its own.
static void short_queues(long rounds, long queues, long items) {
    long *counts = calloc(queues, sizeof *counts);
    REPEAT(round, rounds) {
        dispatch_group_t group = dispatch_group_create();
        REPEAT(index, queues) {
            dispatch_queue_t queue = dispatch_queue_create("com.example.request", NULL);
            REPEAT(item, items) dispatch_group_async(group, queue, ^{ counts[index]++; });
            dispatch_release(queue);
        }
        join(group);
    }
    REPEAT(index, queues) expect(counts[index], rounds * items);
}

// A cache: reads wait for their answer, and writes are barriers that nobody waits for.
static void cache(long users, long calls, long calls_per_write) {
    dispatch_queue_t queue = dispatch_queue_create("cache", DISPATCH_QUEUE_CONCURRENT);
    dispatch_group_t group = dispatch_group_create();
    __block long up = 0, down = 0;
    REPEAT(user, users) dispatch_group_async(group, GLOBAL, ^{
        REPEAT(call, calls) {
            if (call % calls_per_write == 0)
                dispatch_barrier_async(queue, ^{ up++, down--; });
            else
                dispatch_sync(queue, ^{ expect(up + down, 0); });
            compute(20);
        }
    });
    join(group);
    dispatch_barrier_sync(queue, ^{ expect(up, users * calls / calls_per_write); });
}

static void async_readers(long writes, long reads_per_write, long steps) {
    dispatch_queue_t queue = dispatch_queue_create("store", DISPATCH_QUEUE_CONCURRENT);
    __block long version = 0;
    REPEAT(write, writes) {
        REPEAT(read, reads_per_write) dispatch_async(queue, ^{
            expect(version, write);
            compute(steps);
        });
        dispatch_barrier_async(queue, ^{ version++; });
    }
    dispatch_barrier_sync(queue, ^{ expect(version, writes); });
}

static void hop(dispatch_queue_t *ring, long size, long left, dispatch_group_t group) {
    if (left == 0)
        dispatch_group_leave(group);
    else
        dispatch_async(ring[left % size], ^{ hop(ring, size, left - 1, group); });
}

static void chains(long count, long hops, long queues) {
    dispatch_queue_t *ring = calloc(queues, sizeof *ring);
    REPEAT(index, queues) ring[index] = dispatch_queue_create("stage", NULL);
    dispatch_group_t group = dispatch_group_create();
    REPEAT(chain, count) {
        dispatch_group_enter(group);
        hop(ring, queues, hops + chain, group);
    }
    join(group);
}

static void finish(void);

static void ask_in_background(long left, long steps) {
    if (left == 0)
        finish();
    dispatch_async(GLOBAL, ^{
        compute(steps);
        dispatch_async(dispatch_get_main_queue(), ^{ ask_in_background(left - 1, steps); });
    });
}

static void main_queue(long chains, long trips, long steps) {
    REPEAT(chain, chains) ask_in_background(trips, steps);
    dispatch_main();
}

// An asynchronous interface made synchronous.
static void semaphore(long calls, long steps, long unused) {
    dispatch_queue_t service = dispatch_queue_create("service", NULL);
    __block long answered = 0;
    REPEAT(call, calls) {
        dispatch_semaphore_t done = dispatch_semaphore_create(0);
        dispatch_async(service, ^{
            compute(steps);
            answered++;
            dispatch_semaphore_signal(done);
        });
        dispatch_semaphore_wait(done, DISPATCH_TIME_FOREVER);
        dispatch_release(done);
    }
    expect(answered, calls);
}

static void apply(long rounds, long iterations, long steps) {
    int *cells = calloc(iterations, sizeof *cells);
    REPEAT(round, rounds) dispatch_apply(iterations, GLOBAL, ^(size_t index) {
        compute(steps);
        cells[index]++;
    });
    REPEAT(index, iterations) expect(cells[index], rounds);
}

// The delays are spread over a few milliseconds, so that the figure is not just the longest of them.
static void after(long rounds, long count, long unused) {
    dispatch_queue_t queue = dispatch_queue_create("later", NULL);
    __block long fired = 0;
    REPEAT(round, rounds) {
        dispatch_group_t group = dispatch_group_create();
        REPEAT(index, count) {
            dispatch_group_enter(group);
            dispatch_after(dispatch_time(DISPATCH_TIME_NOW, (index * 7919 % 2000 + 1) * NSEC_PER_USEC), queue, ^{
                fired++;
                dispatch_group_leave(group);
            });
        }
        join(group);
    }
    expect(fired, rounds * count);
}

// Timeouts that are put off a few times and then cancelled, as most are.
static void timeouts(long rounds, long count, long postponements) {
    dispatch_queue_t queue = dispatch_queue_create("timeouts", NULL);
    dispatch_source_t *timers = calloc(count, sizeof *timers);
    REPEAT(round, rounds) {
        dispatch_group_t group = dispatch_group_create();
        REPEAT(pass, postponements + 1) REPEAT(index, count) {
            if (pass == 0)
                timers[index] = dispatch_source_create(DISPATCH_SOURCE_TYPE_TIMER, 0, 0, queue);
            dispatch_time_t limit = dispatch_time(DISPATCH_TIME_NOW, (600 + index % 60) * NSEC_PER_SEC);
            dispatch_source_set_timer(timers[index], limit, DISPATCH_TIME_FOREVER, NSEC_PER_MSEC);
            if (pass == 0) {
                dispatch_group_enter(group);
                dispatch_source_set_event_handler(timers[index], ^{ expect(index, -1); });
                dispatch_source_set_cancel_handler(timers[index], ^{ dispatch_group_leave(group); });
                dispatch_resume(timers[index]);
            }
        }
        REPEAT(index, count) {
            dispatch_source_cancel(timers[index]);
            dispatch_release(timers[index]);
        }
        join(group);
    }
}

static const struct {
    const char *name;
    void (*run)(long, long, long);
    long a, b, c;
} workloads[] = {
    {"log_flushed_often", log_lines, 1, 100000, 10},
    {"log_flood", log_lines, 1, 2000000, 2000000},
    {"log_4_writers", log_lines, 4, 500000, 5000},
    {"lock_1_object", lock_alone, 5000000, 1},
    {"lock_100_objects", lock_alone, 5000000, 100},
    {"lock_4_users", lock_shared, 4, 50000, 100},
    {"fan_out_8", fan_out, 10000, 8, 200},
    {"fan_out_100000", fan_out, 10, 100000, 50},
    {"fan_out_of_heavy_items", fan_out, 100, 16, 100000},
    {"queues_10_at_a_time", short_queues, 5000, 10, 3},
    {"queues_100000", short_queues, 2, 100000, 3},
    {"cache_1_user", cache, 1, 500000, 100},
    {"cache_4_users", cache, 4, 100000, 20},
    {"readers_10_for_each_write", async_readers, 30000, 10, 50},
    {"readers_1000_for_each_write", async_readers, 500, 1000, 50},
    {"hops_1_chain", chains, 1, 200000, 4},
    {"hops_100_chains", chains, 100, 10000, 16},
    {"hops_to_main", main_queue, 1, 20000, 200},
    {"semaphore_round_trips", semaphore, 20000, 200},
    {"apply_16", apply, 50000, 16, 20},
    {"apply_1000000", apply, 10, 1000000, 5},
    {"apply_of_heavy_iterations", apply, 100, 16, 100000},
    {"after_1000", after, 30, 1000},
    {"after_100000", after, 2, 100000},
    {"timeouts_10", timeouts, 3000, 10, 2},
    {"timeouts_50000", timeouts, 1, 50000, 2},
};

static double milliseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

// Code is left out, since processes share it.
static long peak_private_kib(void) {
    long peak = 0, code = 0;
    char line[256];
    FILE *status = fopen("/proc/self/status", "r");
    while (fgets(line, sizeof line, status)) {
        sscanf(line, "VmHWM: %ld", &peak);
        sscanf(line, "RssFile: %ld", &code);
    }
    fclose(status);
    return peak - code;
}

static double start, cpu_at_start;
static long kib_at_start;

static void finish(void) {
    double elapsed = milliseconds(CLOCK_MONOTONIC) - start;
    double cpu = milliseconds(CLOCK_PROCESS_CPUTIME_ID) - cpu_at_start;
    printf("%f %f %ld\n", elapsed, cpu, peak_private_kib() - kib_at_start);
    exit(0);
}

int main(int argc, char **argv) {
    REPEAT(index, (long)(sizeof workloads / sizeof *workloads)) {
        if (argc == 1) {
            puts(workloads[index].name);
        } else if (strcmp(argv[1], workloads[index].name) == 0) {
            kib_at_start = peak_private_kib();
            cpu_at_start = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
            start = milliseconds(CLOCK_MONOTONIC);
            workloads[index].run(workloads[index].a, workloads[index].b, workloads[index].c);
            finish();
        }
    }
    return argc > 1;
}
