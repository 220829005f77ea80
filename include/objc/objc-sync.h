/* The locks behind @synchronized. */
#ifndef OXOBJC_OBJC_SYNC_H
#define OXOBJC_OBJC_SYNC_H

#include "objc.h"

/* The last two are never returned; code written for GCC's runtime may name them. */
enum {
    OBJC_SYNC_SUCCESS = 0,
    OBJC_SYNC_NOT_OWNING_THREAD_ERROR = -1,
    OBJC_SYNC_TIMED_OUT = -2,
    OBJC_SYNC_NOT_INITIALIZED = -3
};

/* g++ has built-in declarations of these two that return void. */
#ifndef __clang__
#  pragma GCC diagnostic push
#  pragma GCC diagnostic ignored "-Wbuiltin-declaration-mismatch"
#endif

/** Takes the object's recursive lock, waiting if another thread has it. Does nothing for nil. */
OBJC_EXPORT int objc_sync_enter(id object);

/** Undoes one objc_sync_enter. Returns an error if this thread does not hold the lock. */
OBJC_EXPORT int objc_sync_exit(id object);

#ifndef __clang__
#  pragma GCC diagnostic pop
#endif

#endif
