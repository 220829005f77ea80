// Threads copy one stack block at once, and race weak loads against a heap block's last release.
//! needs: blocks
#include "test.h"

#include <Block.h>
#include <objc/objc-arc.h>
#include <pthread.h>

enum { THREADS = 4, ROUNDS = 500 };

typedef int (^Job)(void);

static pthread_barrier_t barrier;
static Job job;

static void *work(void *unused) {
    for (int round = 0; round < 2 * ROUNDS; round++) {
        pthread_barrier_wait(&barrier);
        job();
        pthread_barrier_wait(&barrier);
    }
    return NULL;
}

static void on_every_thread(Job block, Job meanwhile) {
    job = block;
    pthread_barrier_wait(&barrier);
    meanwhile();
    pthread_barrier_wait(&barrier);
}

static void one_variable_for_all(void) {
    __block int count = 0;
    Job add = ^{ return __atomic_add_fetch(&count, 1, __ATOMIC_RELAXED); };
    Job add_through_a_copy = ^{
        Job copy = Block_copy(add);
        copy();
        Block_release(copy);
        return 0;
    };
    on_every_thread(add_through_a_copy, add_through_a_copy);
    CHECK_EQUAL(count, THREADS + 1);
}

static void alive_or_nil(int round) {
    static id weak;
    Job heap = Block_copy(^{ return round; });
    objc_storeWeak(&weak, heap);
    on_every_thread(^{
        Job loaded = objc_loadWeakRetained(&weak);
        CHECK(!loaded || loaded() == round);
        objc_release(loaded);
        return 0;
    }, ^{
        Block_release(heap);
        return 0;
    });
    CHECK(objc_loadWeakRetained(&weak) == nil);
}

int main(void) {
    pthread_t threads[THREADS];
    pthread_barrier_init(&barrier, NULL, THREADS + 1);
    for (int i = 0; i < THREADS; i++)
        CHECK_EQUAL(pthread_create(&threads[i], NULL, work, NULL), 0);
    for (int round = 0; round < ROUNDS; round++) {
        one_variable_for_all();
        alive_or_nil(round);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}
