/* Blocks that can be cancelled or waited for. */
#ifndef OXOBJC_DISPATCH_BLOCK_H
#define OXOBJC_DISPATCH_BLOCK_H

#include "queue.h"

#ifdef __BLOCKS__

DISPATCH_OPTIONS(dispatch_block_flags, unsigned long,
    /** It is a barrier, however it is given to a queue. */
    DISPATCH_BLOCK_BARRIER = 0x1,
    /* The rest say where its quality of service comes from. */
    DISPATCH_BLOCK_DETACHED = 0x2,
    DISPATCH_BLOCK_ASSIGN_CURRENT = 0x4,
    DISPATCH_BLOCK_NO_QOS_CLASS = 0x8,
    DISPATCH_BLOCK_INHERIT_QOS_CLASS = 0x10,
    DISPATCH_BLOCK_ENFORCE_QOS_CLASS = 0x20);

DISPATCH_ASSUME_NONNULL_BEGIN

/** A block on the heap that calls `block`, and that the functions below accept. */
DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED_BLOCK dispatch_block_t
dispatch_block_create(dispatch_block_flags_t flags, dispatch_block_t block);

DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED_BLOCK dispatch_block_t
dispatch_block_create_with_qos_class(dispatch_block_flags_t flags, dispatch_qos_class_t qos_class,
                                     int relative_priority, dispatch_block_t block);

/** Calls the block now. */
DISPATCH_EXPORT void dispatch_block_perform(dispatch_block_flags_t flags,
                                            DISPATCH_NOESCAPE dispatch_block_t block);

/** Waits until the block has run. Returns 0, or something else if the time ran out. */
DISPATCH_EXPORT intptr_t dispatch_block_wait(dispatch_block_t block, dispatch_time_t timeout);

/** Adds `notification` to the queue once the block has run. */
DISPATCH_EXPORT void dispatch_block_notify(dispatch_block_t block, dispatch_queue_t queue,
                                           dispatch_block_t notification);

/** Makes later calls of the block return at once. One that has begun goes on. */
DISPATCH_EXPORT void dispatch_block_cancel(dispatch_block_t block);

/** Not 0 if the block has been cancelled. */
DISPATCH_EXPORT intptr_t dispatch_block_testcancel(dispatch_block_t block);

DISPATCH_ASSUME_NONNULL_END

#endif

#endif
