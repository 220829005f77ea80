/* Atomic operations from before C11. Every one is a full barrier, whatever its name. */
#ifndef OXOBJC_LIBKERN_OSATOMIC_H
#define OXOBJC_LIBKERN_OSATOMIC_H
#pragma GCC system_header

#include <os/base.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

__BEGIN_DECLS

/* Code for a Mac passes `long long *` too, since that is what int64_t is there. */
typedef volatile void *OXAtomic64;

#define OXOBJC_ATOMIC(result, name, parameters, value) \
    OS_INLINE result OSAtomic##name parameters { return value; } \
    OS_INLINE result OSAtomic##name##Barrier parameters { return value; }

/* These give the new value. */
OXOBJC_ATOMIC(int32_t, Add32, (int32_t amount, volatile int32_t *at), __sync_add_and_fetch(at, amount))
OXOBJC_ATOMIC(int32_t, Increment32, (volatile int32_t *at), OSAtomicAdd32(1, at))
OXOBJC_ATOMIC(int32_t, Decrement32, (volatile int32_t *at), OSAtomicAdd32(-1, at))
OXOBJC_ATOMIC(int64_t, Add64, (int64_t amount, OXAtomic64 at), __sync_add_and_fetch((volatile int64_t *)at, amount))
OXOBJC_ATOMIC(int64_t, Increment64, (OXAtomic64 at), OSAtomicAdd64(1, at))
OXOBJC_ATOMIC(int64_t, Decrement64, (OXAtomic64 at), OSAtomicAdd64(-1, at))
OXOBJC_ATOMIC(int32_t, Or32, (uint32_t mask, volatile uint32_t *at), __sync_or_and_fetch(at, mask))
OXOBJC_ATOMIC(int32_t, And32, (uint32_t mask, volatile uint32_t *at), __sync_and_and_fetch(at, mask))
OXOBJC_ATOMIC(int32_t, Xor32, (uint32_t mask, volatile uint32_t *at), __sync_xor_and_fetch(at, mask))

/* These give the old one. Bit 0 is the highest of the first byte. */
OXOBJC_ATOMIC(int32_t, Or32Orig, (uint32_t mask, volatile uint32_t *at), __sync_fetch_and_or(at, mask))
OXOBJC_ATOMIC(int32_t, And32Orig, (uint32_t mask, volatile uint32_t *at), __sync_fetch_and_and(at, mask))
OXOBJC_ATOMIC(int32_t, Xor32Orig, (uint32_t mask, volatile uint32_t *at), __sync_fetch_and_xor(at, mask))
OXOBJC_ATOMIC(bool, TestAndSet, (uint32_t bit, volatile void *at),
              __sync_fetch_and_or((volatile uint8_t *)at + bit / 8, 0x80 >> bit % 8) & 0x80 >> bit % 8)
OXOBJC_ATOMIC(bool, TestAndClear, (uint32_t bit, volatile void *at),
              __sync_fetch_and_and((volatile uint8_t *)at + bit / 8, ~(0x80 >> bit % 8)) & 0x80 >> bit % 8)

/* These say whether the value was `before`, and so has become `after`. */
#define OXOBJC_ATOMIC_SWAP(name, type, pointer) \
    OXOBJC_ATOMIC(bool, CompareAndSwap##name, (type before, type after, pointer at), \
                  __sync_bool_compare_and_swap((type volatile *)at, before, after))
OXOBJC_ATOMIC_SWAP(32, int32_t, volatile int32_t *)
OXOBJC_ATOMIC_SWAP(64, int64_t, OXAtomic64)
OXOBJC_ATOMIC_SWAP(Int, int, volatile int *)
OXOBJC_ATOMIC_SWAP(Long, long, volatile long *)
OXOBJC_ATOMIC_SWAP(Ptr, void *, void *volatile *)

OS_INLINE void OSMemoryBarrier(void) { __sync_synchronize(); }

/** A lock that any thread may unlock. It sleeps rather than spin for long. */
typedef int32_t OSSpinLock;
#define OS_SPINLOCK_INIT 0
void OSSpinLockLock(volatile OSSpinLock *lock);
bool OSSpinLockTry(volatile OSSpinLock *lock);
void OSSpinLockUnlock(volatile OSSpinLock *lock);

/** A stack that threads share. It has a lock, so a signal handler must not use it. */
typedef volatile struct {
    void *opaque1;
    long opaque2;
} OSQueueHead;
#define OS_ATOMIC_QUEUE_INIT {NULL, 0}

/* Each element has a pointer at `link_offset` for the stack to use. */
void OSAtomicEnqueue(OSQueueHead *stack, void *element, size_t link_offset);
void *OSAtomicDequeue(OSQueueHead *stack, size_t link_offset);

__END_DECLS

#endif
