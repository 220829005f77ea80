/* Counting semaphores. */
#ifndef OXOBJC_DISPATCH_SEMAPHORE_H
#define OXOBJC_DISPATCH_SEMAPHORE_H

#include "object.h"
#include "time.h"

DISPATCH_DECL(dispatch_semaphore);

DISPATCH_ASSUME_NONNULL_BEGIN

/** A semaphore that holds `value` units, or NULL if that is negative. */
DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED dispatch_semaphore_t
dispatch_semaphore_create(intptr_t value);

/** Takes a unit, waiting for one if need be. Returns 0, or something else if the time ran out. */
DISPATCH_EXPORT intptr_t dispatch_semaphore_wait(dispatch_semaphore_t semaphore,
                                                 dispatch_time_t timeout);

/** Adds a unit. Returns 0 unless that woke a thread. */
DISPATCH_EXPORT intptr_t dispatch_semaphore_signal(dispatch_semaphore_t semaphore);

DISPATCH_ASSUME_NONNULL_END

#endif
