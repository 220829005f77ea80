/* Learning when several pieces of work have all finished. */
#ifndef OXOBJC_DISPATCH_GROUP_H
#define OXOBJC_DISPATCH_GROUP_H

#include "queue.h"

/** A count of unfinished work. */
DISPATCH_DECL(dispatch_group);

DISPATCH_ASSUME_NONNULL_BEGIN

DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED dispatch_group_t dispatch_group_create(void);

/** Counts one more piece of work, until a matching dispatch_group_leave. */
DISPATCH_EXPORT void dispatch_group_enter(dispatch_group_t group);
DISPATCH_EXPORT void dispatch_group_leave(dispatch_group_t group);

/** Waits until the group is empty. Returns 0, or something else if the time ran out. */
DISPATCH_EXPORT intptr_t dispatch_group_wait(dispatch_group_t group, dispatch_time_t timeout);

#ifdef __BLOCKS__
/** Like dispatch_async, and the group counts the block until it has run. */
DISPATCH_EXPORT void dispatch_group_async(dispatch_group_t group, dispatch_queue_t queue,
                                          dispatch_block_t block);

/** Adds the block to the queue once the group is empty, which may be now. */
DISPATCH_EXPORT void dispatch_group_notify(dispatch_group_t group, dispatch_queue_t queue,
                                           dispatch_block_t block);
#endif

DISPATCH_EXPORT void dispatch_group_async_f(dispatch_group_t group, dispatch_queue_t queue,
                                            void *_Nullable context, dispatch_function_t work);
DISPATCH_EXPORT void dispatch_group_notify_f(dispatch_group_t group, dispatch_queue_t queue,
                                             void *_Nullable context, dispatch_function_t work);

DISPATCH_ASSUME_NONNULL_END

#endif
