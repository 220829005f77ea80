// The locks and the atomic stack exclude one another's threads, and the atomics do their arithmetic.
//! needs: apple
#include <libkern/OSAtomic.h>
#include <os/lock.h>
#include <pthread.h>
#include <sched.h>

#include "test.h"

enum { THREADS = 4, ROUNDS = 20000 };

static os_unfair_lock unfair = OS_UNFAIR_LOCK_INIT;
static OSSpinLock spin = OS_SPINLOCK_INIT;
static OSQueueHead stack = OS_ATOMIC_QUEUE_INIT;
static int under_unfair, under_spin;
static volatile long long counted;

static struct node {
    int uses;
    struct node *link;
} nodes[THREADS];

// It sometimes yields in the middle, so that others have to sleep.
static void increment(int *counter, int round) {
    int before = *counter;
    if (round % 1000 == 0) sched_yield();
    *counter = before + 1;
}

static void *work(void *unused) {
    for (int round = 0; round < ROUNDS; round++) {
        os_unfair_lock_lock(&unfair);
        os_unfair_lock_assert_owner(&unfair);
        increment(&under_unfair, round);
        os_unfair_lock_unlock(&unfair);
        os_unfair_lock_assert_not_owner(&unfair);

        OSSpinLockLock(&spin);
        increment(&under_spin, round);
        OSSpinLockUnlock(&spin);

        struct node *node = OSAtomicDequeue(&stack, offsetof(struct node, link));
        node->uses++;
        OSAtomicEnqueue(&stack, node, offsetof(struct node, link));
        OSAtomicIncrement64(&counted);
    }
    return NULL;
}

static void contention(void) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) OSAtomicEnqueue(&stack, &nodes[i], offsetof(struct node, link));
    for (int i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, work, NULL);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    int uses = 0;
    for (struct node *node; (node = OSAtomicDequeue(&stack, offsetof(struct node, link)));) uses += node->uses;
    CHECK(uses == THREADS * ROUNDS && under_unfair == uses && under_spin == uses && counted == uses);

    CHECK(os_unfair_lock_trylock(&unfair) && !os_unfair_lock_trylock(&unfair));
    CHECK(OSSpinLockTry(&spin) && !OSSpinLockTry(&spin));
}

static void arithmetic(void) {
    int32_t small = 5;
    CHECK(OSAtomicAdd32(3, &small) == 8 && OSAtomicIncrement32Barrier(&small) == 9 && OSAtomicDecrement32(&small) == 8);
    CHECK(OSAtomicCompareAndSwap32(8, 1, &small) && !OSAtomicCompareAndSwapIntBarrier(8, 2, &small) && small == 1);
    int64_t large = 1LL << 40;
    CHECK(OSAtomicDecrement64(&large) == (1LL << 40) - 1 && OSAtomicCompareAndSwap64((1LL << 40) - 1, 2, &large));
    CHECK(OSAtomicCompareAndSwapLong(2, 3, &large) && large == 3);
    void *pointer = NULL;
    CHECK(OSAtomicCompareAndSwapPtrBarrier(NULL, &small, &pointer) && pointer == &small);

    uint32_t bits = 1;
    CHECK(OSAtomicOr32(6, &bits) == 7 && OSAtomicAnd32(5, &bits) == 5 && OSAtomicXor32(3, &bits) == 6);
    CHECK(OSAtomicOr32Orig(1, &bits) == 6 && OSAtomicAnd32Orig(3, &bits) == 7 && OSAtomicXor32Orig(3, &bits) == 3);
    CHECK(!OSAtomicTestAndSet(9, &bits) && bits == 0x4000 && OSAtomicTestAndClear(9, &bits) && bits == 0);
    OSMemoryBarrier();
}

int main(void) {
    contention();
    arithmetic();
}
