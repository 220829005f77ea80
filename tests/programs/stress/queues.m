// Threads and items that do everything with a shared tree of queues at once.
// Usage: queues [SECONDS [SEED]]
//! needs: arc apple
#include "queues.h"
#include "tracked.h"
#include <time.h>

enum { STATIONS = 12, USERS = 6, BURST = 200 };

// Its plain fields are guarded only by the queue, so a sanitizer sees any lapse.
typedef struct {
    __unsafe_unretained dispatch_queue_t queue;
    int readers;
    long left, right;
} Station;

static Station stations[STATIONS];
static dispatch_queue_t queues[STATIONS];
static int submitted, finished;
static Event stop;
static unsigned seed;

static void read_at(Station *station) {
    add(&station->readers, 1);
    CHECK_EQUAL(station->left, station->right);
    add(&station->readers, -1);
}

static void write_at(Station *station) {
    station->left++;
    CHECK_EQUAL(__atomic_load_n(&station->readers, __ATOMIC_RELAXED), 0);
    CHECK(dispatch_get_specific(&stations) == station);
    station->right++;
}

static void hop(dispatch_group_t group, unsigned state, int left) {
    Station *station = &stations[rand_r(&state) % STATIONS];
    Tracked *token = [Tracked new];
    add(&submitted, 1);
    dispatch_group_enter(group);
    dispatch_barrier_async(station->queue, ^{
        write_at(station);
        if (left > 0 && token)
            hop(group, state, left - 1);
        add(&finished, 1);
        dispatch_group_leave(group);
    });
}

static void use_short_queue(Station *target, dispatch_group_t group, int count) {
    dispatch_queue_t queue = serial("short");
    __block int next = 0;
    for (int i = 0; i < count; i++) {
        if (i == count / 2)
            dispatch_set_target_queue(queue, target->queue);
        dispatch_group_async(group, queue, ^{ CHECK_EQUAL(next++, i); });
    }
}

static void use_timer(Station *station, dispatch_group_t group, int microseconds) {
    dispatch_source_t timer = dispatch_source_create(DISPATCH_SOURCE_TYPE_TIMER, 0, 0, station->queue);
    __block int has_ended = 0;
    dispatch_group_enter(group);
    dispatch_source_set_timer(timer, DISPATCH_TIME_NOW, 100 * NSEC_PER_USEC, 0);
    dispatch_source_set_event_handler(timer, ^{
        CHECK(!has_ended);
        read_at(station);
    });
    dispatch_source_set_cancel_handler(timer, ^{
        has_ended = 1;
        dispatch_group_leave(group);
    });
    dispatch_resume(timer);
    dispatch_after(dispatch_time(DISPATCH_TIME_NOW, microseconds * NSEC_PER_USEC), GLOBAL,
                   ^{ dispatch_source_cancel(timer); });
}

// No item of a station waits for anything, so nothing here can deadlock.
static void act(unsigned *state, dispatch_group_t group) {
    Station *station = &stations[rand_r(state) % STATIONS];
    dispatch_queue_t queue = station->queue;
    int count = rand_r(state) % 40;
    switch (rand_r(state) % 24) {
    case 0: return hop(group, *state, count);
    case 1: return use_short_queue(station, group, count);
    case 2: return dispatch_apply(count, queue, ^(size_t i) { read_at(station); });
    case 3:
        dispatch_suspend(queue);
        return dispatch_group_async(group, GLOBAL, ^{ dispatch_resume(queue); });
    case 4: {
        dispatch_block_t block = dispatch_block_create(DISPATCH_BLOCK_BARRIER, ^{ write_at(station); });
        dispatch_async(queue, block);
        if (count % 2)
            dispatch_block_cancel(block);
        CHECK_EQUAL(dispatch_block_wait(block, DISPATCH_TIME_FOREVER), 0);
        return;
    }
    case 5: {
        dispatch_semaphore_t done = dispatch_semaphore_create(0);
        dispatch_async(count ? queue : dispatch_get_main_queue(), ^{ dispatch_semaphore_signal(done); });
        while (dispatch_semaphore_wait(done, dispatch_time(DISPATCH_TIME_NOW, count * 5000 + 1000)))
            continue;
        return;
    }
    case 6:
        return dispatch_group_async(group, dispatch_get_global_queue(count % 3 * 2 - 2, 0), ^{
            usleep(count < 2 ? 2000 : 0);
            dispatch_sync(queue, ^{ read_at(station); });
        });
    case 7: return count < 8 ? use_timer(station, group, 100 * count) : (void)0;
    case 8 ... 10: return dispatch_barrier_sync(queue, ^{ write_at(station); });
    case 11 ... 14: return dispatch_sync(queue, ^{ read_at(station); });
    case 15 ... 17: return dispatch_barrier_async(queue, ^{ write_at(station); });
    default: return dispatch_group_async(group, queue, ^{ read_at(station); });
    }
}

static void use(void) {
    unsigned state = __atomic_add_fetch(&seed, 7919, __ATOMIC_RELAXED);
    while (!has_happened(&stop)) {
        @autoreleasepool {
            dispatch_group_t group = dispatch_group_create();
            unsigned inner = rand_r(&state);
            dispatch_group_async(group, GLOBAL, ^{
                unsigned own = inner;
                for (int i = 0; i < BURST / 4; i++)
                    act(&own, group);
            });
            for (int i = rand_r(&state) % BURST; i > 0; i--)
                act(&state, group);
            await_all(group);
        }
        // So that the pool also runs dry, and starts again.
        usleep(rand_r(&state) % 8 ? 0 : 3000);
    }
}

static int seconds;

static void run(void) {
    dispatch_after(dispatch_time(DISPATCH_TIME_NOW, seconds * NSEC_PER_SEC), GLOBAL, ^{ announce(&stop); });
    run_in_threads(USERS, use);
    for (int i = 0; i < STATIONS; i++)
        dispatch_barrier_sync(queues[i], ^{ read_at(&stations[i]); });
    CHECK(submitted != 0 && submitted == finished);
    CHECK_EQUAL(living(), 0);
    say("%u hops", (unsigned)finished);
    exit(0);
}

int main(int argc, char **argv) {
    seconds = argc > 1 ? atoi(argv[1]) : 1;
    seed = argc > 2 ? atoi(argv[2]) : 1;
    for (int i = 0; i < STATIONS; i++) {
        dispatch_queue_attr_t kind = i % 3 == 1 ? DISPATCH_QUEUE_CONCURRENT : DISPATCH_QUEUE_SERIAL;
        queues[i] = dispatch_queue_create_with_target("station", kind, i < 6 ? NULL : queues[i - 5]);
        stations[i].queue = queues[i];
        dispatch_queue_set_specific(queues[i], &stations, &stations[i], NULL);
    }
    alarm(seconds + 50);
    pthread_detach(start_thread(run));
    dispatch_main();
}
