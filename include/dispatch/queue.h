/* Queues, and the ways to give them work. */
#ifndef OXOBJC_DISPATCH_QUEUE_H
#define OXOBJC_DISPATCH_QUEUE_H

#include "object.h"
#include "time.h"

/** Starts its work in order: one item at a time if it is serial, many if it is concurrent. */
DISPATCH_DECL(dispatch_queue);
DISPATCH_DECL_SUBCLASS(dispatch_queue_global, dispatch_queue);
DISPATCH_DECL_SUBCLASS(dispatch_queue_concurrent, dispatch_queue);
DISPATCH_DECL_SUBCLASS(dispatch_queue_serial_executor, dispatch_queue);
DISPATCH_DECL_SUBCLASS(dispatch_queue_serial, dispatch_queue_serial_executor);
DISPATCH_DECL_SUBCLASS(dispatch_queue_main, dispatch_queue_serial);
/** Here, a serial queue. */
DISPATCH_DECL_SUBCLASS(dispatch_workloop, dispatch_queue_serial_executor);

/** What kind of queue to make. It is a constant, and is never retained or released. */
typedef const struct dispatch_queue_attr_s *dispatch_queue_attr_t;

DISPATCH_ASSUME_NONNULL_BEGIN

/* The queues that always exist */

#define DISPATCH_QUEUE_PRIORITY_HIGH 2
#define DISPATCH_QUEUE_PRIORITY_DEFAULT 0
#define DISPATCH_QUEUE_PRIORITY_LOW (-2)
#define DISPATCH_QUEUE_PRIORITY_BACKGROUND INT16_MIN
typedef long dispatch_queue_priority_t;

/** The concurrent queue for a QOS_CLASS_ or a DISPATCH_QUEUE_PRIORITY_. `flags` must be 0. */
DISPATCH_EXPORT dispatch_queue_global_t dispatch_get_global_queue(intptr_t identifier,
                                                                  uintptr_t flags);

/** The serial queue that dispatch_main or the main run loop drains. */
DISPATCH_EXPORT dispatch_queue_main_t dispatch_get_main_queue(void);

/** Gives the main thread over to the main queue. */
DISPATCH_EXPORT DISPATCH_NORETURN void dispatch_main(void);

/** For a run loop: a descriptor that becomes readable when the main queue has work. */
DISPATCH_EXPORT int dispatch_get_main_queue_handle_np(void);

/** For a run loop, on the main thread: runs the work that is in the main queue. */
DISPATCH_EXPORT void dispatch_main_queue_drain_np(void);

/* Attributes */

DISPATCH_EXPORT const struct dispatch_queue_attr_s _dispatch_queue_attr_concurrent;

#define DISPATCH_QUEUE_SERIAL NULL
#define DISPATCH_QUEUE_CONCURRENT (&_dispatch_queue_attr_concurrent)
#define DISPATCH_QUEUE_SERIAL_INACTIVE \
    dispatch_queue_attr_make_initially_inactive(DISPATCH_QUEUE_SERIAL)
#define DISPATCH_QUEUE_CONCURRENT_INACTIVE \
    dispatch_queue_attr_make_initially_inactive(DISPATCH_QUEUE_CONCURRENT)
#define DISPATCH_QUEUE_SERIAL_WITH_AUTORELEASE_POOL \
    dispatch_queue_attr_make_with_autorelease_frequency( \
        DISPATCH_QUEUE_SERIAL, DISPATCH_AUTORELEASE_FREQUENCY_WORK_ITEM)
#define DISPATCH_QUEUE_CONCURRENT_WITH_AUTORELEASE_POOL \
    dispatch_queue_attr_make_with_autorelease_frequency( \
        DISPATCH_QUEUE_CONCURRENT, DISPATCH_AUTORELEASE_FREQUENCY_WORK_ITEM)

/** Whichever is chosen, each item that runs asynchronously has an autorelease pool. */
DISPATCH_ENUM(dispatch_autorelease_frequency, unsigned long,
    DISPATCH_AUTORELEASE_FREQUENCY_INHERIT = 0,
    DISPATCH_AUTORELEASE_FREQUENCY_WORK_ITEM = 1,
    DISPATCH_AUTORELEASE_FREQUENCY_NEVER = 2);

/** Like `attr`, for a queue that runs nothing until dispatch_activate. */
DISPATCH_EXPORT dispatch_queue_attr_t
dispatch_queue_attr_make_initially_inactive(dispatch_queue_attr_t _Nullable attr);

DISPATCH_EXPORT dispatch_queue_attr_t dispatch_queue_attr_make_with_autorelease_frequency(
    dispatch_queue_attr_t _Nullable attr, dispatch_autorelease_frequency_t frequency);

/** Like `attr`, with a class and a priority from QOS_MIN_RELATIVE_PRIORITY to 0. */
DISPATCH_EXPORT dispatch_queue_attr_t dispatch_queue_attr_make_with_qos_class(
    dispatch_queue_attr_t _Nullable attr, dispatch_qos_class_t qos_class, int relative_priority);

/* Making queues, and asking about them */

#define DISPATCH_TARGET_QUEUE_DEFAULT NULL
#define DISPATCH_CURRENT_QUEUE_LABEL NULL

/** A new queue, with a copy of `label`. */
DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED dispatch_queue_t
dispatch_queue_create(const char *_Nullable label, dispatch_queue_attr_t _Nullable attr);

/** A new queue whose work runs as work of `target`. */
DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED dispatch_queue_t dispatch_queue_create_with_target(
    const char *_Nullable label, dispatch_queue_attr_t _Nullable attr,
    dispatch_queue_t _Nullable target);

DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED dispatch_workloop_t
dispatch_workloop_create(const char *_Nullable label);
DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED dispatch_workloop_t
dispatch_workloop_create_inactive(const char *_Nullable label);
DISPATCH_EXPORT void dispatch_workloop_set_autorelease_frequency(
    dispatch_workloop_t workloop, dispatch_autorelease_frequency_t frequency);

/** Chooses the queue on which an object's work, handlers and finalizer run. */
DISPATCH_EXPORT void dispatch_set_target_queue(dispatch_object_t object,
                                               dispatch_queue_t _Nullable queue);

/** The label of `queue`, or of the current queue for DISPATCH_CURRENT_QUEUE_LABEL. */
DISPATCH_EXPORT const char *dispatch_queue_get_label(dispatch_queue_t _Nullable queue);

/** The class and the relative priority that the queue was made with. */
DISPATCH_EXPORT dispatch_qos_class_t dispatch_queue_get_qos_class(dispatch_queue_t queue,
                                                                  int *_Nullable relative_priority);

/** The innermost queue whose work is running. Others may be held too: prefer dispatch_get_specific. */
DISPATCH_EXPORT dispatch_queue_t dispatch_get_current_queue(void);

/** Keeps `context` under the address `key`, until it is replaced or the queue goes. NULL removes it. */
DISPATCH_EXPORT void dispatch_queue_set_specific(dispatch_queue_t queue, const void *key,
                                                 void *_Nullable context,
                                                 dispatch_function_t _Nullable destructor);
DISPATCH_EXPORT void *_Nullable dispatch_queue_get_specific(dispatch_queue_t queue,
                                                            const void *key);

/** Looks for `key` in the current queue, and then in its targets. */
DISPATCH_EXPORT void *_Nullable dispatch_get_specific(const void *key);

/** Ends the program unless this is work of `queue`, or of a queue that targets it. */
DISPATCH_EXPORT void dispatch_assert_queue(dispatch_queue_t queue);
/** The same, and the work must have the queue to itself. */
DISPATCH_EXPORT void dispatch_assert_queue_barrier(dispatch_queue_t queue);
/** Ends the program where dispatch_assert_queue would not. */
DISPATCH_EXPORT void dispatch_assert_queue_not(dispatch_queue_t queue);

#ifdef NDEBUG
#  define dispatch_assert_queue_debug(queue) ((void)(0 && (queue)))
#  define dispatch_assert_queue_barrier_debug(queue) ((void)(0 && (queue)))
#  define dispatch_assert_queue_not_debug(queue) ((void)(0 && (queue)))
#else
#  define dispatch_assert_queue_debug(queue) dispatch_assert_queue(queue)
#  define dispatch_assert_queue_barrier_debug(queue) dispatch_assert_queue_barrier(queue)
#  define dispatch_assert_queue_not_debug(queue) dispatch_assert_queue_not(queue)
#endif

/* Giving work to a queue */

/** Lets dispatch_apply choose the queue. */
#define DISPATCH_APPLY_AUTO ((dispatch_queue_t _Nonnull)0)

#ifdef __BLOCKS__
/** Adds the block to the queue, and returns. */
DISPATCH_EXPORT void dispatch_async(dispatch_queue_t queue, dispatch_block_t block);

/** Runs the block when its turn comes, and returns after it. */
DISPATCH_EXPORT void dispatch_sync(dispatch_queue_t queue, DISPATCH_NOESCAPE dispatch_block_t block);
DISPATCH_EXPORT void dispatch_async_and_wait(dispatch_queue_t queue,
                                             DISPATCH_NOESCAPE dispatch_block_t block);

/** A barrier has a concurrent queue of your own to itself. Elsewhere it is ordinary work. */
DISPATCH_EXPORT void dispatch_barrier_async(dispatch_queue_t queue, dispatch_block_t block);
DISPATCH_EXPORT void dispatch_barrier_sync(dispatch_queue_t queue,
                                           DISPATCH_NOESCAPE dispatch_block_t block);
DISPATCH_EXPORT void dispatch_barrier_async_and_wait(dispatch_queue_t queue,
                                                     DISPATCH_NOESCAPE dispatch_block_t block);

/** Adds the block to the queue at `when`. */
DISPATCH_EXPORT void dispatch_after(dispatch_time_t when, dispatch_queue_t queue,
                                    dispatch_block_t block);

/** Runs the block for each index, in parallel if the queue allows, and returns after the last. */
DISPATCH_EXPORT void dispatch_apply(size_t iterations, dispatch_queue_t _Nullable queue,
                                    DISPATCH_NOESCAPE void (^block)(size_t iteration));
#endif

DISPATCH_EXPORT void dispatch_async_f(dispatch_queue_t queue, void *_Nullable context,
                                      dispatch_function_t work);
DISPATCH_EXPORT void dispatch_sync_f(dispatch_queue_t queue, void *_Nullable context,
                                     dispatch_function_t work);
DISPATCH_EXPORT void dispatch_async_and_wait_f(dispatch_queue_t queue, void *_Nullable context,
                                               dispatch_function_t work);
DISPATCH_EXPORT void dispatch_barrier_async_f(dispatch_queue_t queue, void *_Nullable context,
                                              dispatch_function_t work);
DISPATCH_EXPORT void dispatch_barrier_sync_f(dispatch_queue_t queue, void *_Nullable context,
                                             dispatch_function_t work);
DISPATCH_EXPORT void dispatch_barrier_async_and_wait_f(dispatch_queue_t queue,
                                                       void *_Nullable context,
                                                       dispatch_function_t work);
DISPATCH_EXPORT void dispatch_after_f(dispatch_time_t when, dispatch_queue_t queue,
                                      void *_Nullable context, dispatch_function_t work);
DISPATCH_EXPORT void dispatch_apply_f(size_t iterations, dispatch_queue_t _Nullable queue,
                                      void *_Nullable context,
                                      void (*work)(void *_Nullable context, size_t iteration));

DISPATCH_ASSUME_NONNULL_END

#endif
