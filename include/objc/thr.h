/* GCC's calls for threads, recursive mutexes and conditions. New code should use <pthread.h>. */
#ifndef OXOBJC_THR_H
#define OXOBJC_THR_H

#include "objc.h"

OXOBJC_BEGIN_ABI_NAMES

#define OBJC_THREAD_LOW_PRIORITY 0
#define OBJC_THREAD_BACKGROUND_PRIORITY 1
#define OBJC_THREAD_INTERACTIVE_PRIORITY 2

/** A thread's pthread_t. */
typedef void *objc_thread_t;

/** A mutex that its owner may lock again. Programs may read `owner` and `depth`. */
typedef struct objc_mutex {
    volatile objc_thread_t owner;
    volatile int depth;
    void *backend;
} *objc_mutex_t;

typedef struct objc_condition {
    void *backend;
} *objc_condition_t;

typedef void (*objc_thread_callback)(void);

/* Each call that takes a mutex or a condition returns -1 if that is NULL. */

OBJC_EXPORT objc_mutex_t objc_mutex_allocate(void);

/** Locks the mutex, then frees it. Returns the depth that it was locked to. */
OBJC_EXPORT int objc_mutex_deallocate(objc_mutex_t mutex);

/** Returns how many times this thread now holds the mutex. */
OBJC_EXPORT int objc_mutex_lock(objc_mutex_t mutex);

/** As objc_mutex_lock, but returns -1 at once if another thread holds the mutex. */
OBJC_EXPORT int objc_mutex_trylock(objc_mutex_t mutex);

/** Returns how many times this thread still holds the mutex, or -1 if it did not hold it. */
OBJC_EXPORT int objc_mutex_unlock(objc_mutex_t mutex);

OBJC_EXPORT objc_condition_t objc_condition_allocate(void);

/** Wakes every waiting thread, then frees the condition. Returns 0. */
OBJC_EXPORT int objc_condition_deallocate(objc_condition_t condition);

/** Waits with the mutex unlocked. Returns 0, or -1 unless this thread holds it exactly once. */
OBJC_EXPORT int objc_condition_wait(objc_condition_t condition, objc_mutex_t mutex);

/** Wakes one waiting thread. Returns 0. */
OBJC_EXPORT int objc_condition_signal(objc_condition_t condition);

/** Wakes every waiting thread. Returns 0. */
OBJC_EXPORT int objc_condition_broadcast(objc_condition_t condition);

/** Sends `selector` to `object` on a new thread. Returns the thread, or NULL if none started. */
OBJC_EXPORT objc_thread_t objc_thread_detach(SEL selector, id object, id argument);

/** Sets what the first detached thread calls before its message. Returns the old function. */
OBJC_EXPORT objc_thread_callback objc_set_thread_callback(objc_thread_callback callback);

/** Ends the calling thread, as pthread_exit(&__objc_thread_exit_status) does. */
OBJC_EXPORT int objc_thread_exit(void);

OBJC_EXPORT int __objc_thread_exit_status;

OBJC_EXPORT objc_thread_t objc_thread_id(void);

OBJC_EXPORT void objc_thread_yield(void);

/** Sets the nearest priority that the thread's scheduling policy allows. Returns 0 or -1. */
OBJC_EXPORT int objc_thread_set_priority(int priority);

/** The calling thread's scheduling priority, or -1. */
OBJC_EXPORT int objc_thread_get_priority(void);

/** Keeps one pointer for the calling thread. Returns 0. */
OBJC_EXPORT int objc_thread_set_data(void *value);

OBJC_EXPORT void *objc_thread_get_data(void);

/** Says that a thread was started some other way, so the callback is no longer due. */
OBJC_EXPORT void objc_thread_add(void);

/** The counterpart of objc_thread_add. The runtime counts no threads, so nothing changes. */
OBJC_EXPORT void objc_thread_remove(void);

/** Returns 0: threads need no setting up. */
OBJC_EXPORT int __objc_init_thread_system(void);

OXOBJC_END_ABI_NAMES

#endif
