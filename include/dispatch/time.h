/* Deadlines. */
#ifndef OXOBJC_DISPATCH_TIME_H
#define OXOBJC_DISPATCH_TIME_H

#include <time.h>

#include "base.h"

#ifndef NSEC_PER_SEC
#  define NSEC_PER_SEC 1000000000ull
#endif
#ifndef NSEC_PER_MSEC
#  define NSEC_PER_MSEC 1000000ull
#endif
#ifndef NSEC_PER_USEC
#  define NSEC_PER_USEC 1000ull
#endif
#ifndef USEC_PER_SEC
#  define USEC_PER_SEC 1000000ull
#endif
#ifndef MSEC_PER_SEC
#  define MSEC_PER_SEC 1000ull
#endif

struct timespec;

/** A moment on the monotonic clock or on the wall clock. Only the functions here can compute one. */
typedef uint64_t dispatch_time_t;

#define DISPATCH_TIME_NOW (0ull)
#define DISPATCH_WALLTIME_NOW (~1ull)
#define DISPATCH_TIME_FOREVER (~0ull)

/** `delta` nanoseconds after `when`, on the same clock. */
DISPATCH_EXPORT dispatch_time_t dispatch_time(dispatch_time_t when, int64_t delta);

/** `delta` nanoseconds after `when` on the wall clock, or after now if `when` is NULL. */
DISPATCH_EXPORT dispatch_time_t dispatch_walltime(const struct timespec *_Nullable when,
                                                  int64_t delta);

#endif
