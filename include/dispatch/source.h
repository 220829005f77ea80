/* Sources, which run a handler on a queue when something happens. */
#ifndef OXOBJC_DISPATCH_SOURCE_H
#define OXOBJC_DISPATCH_SOURCE_H

#include <signal.h>

#include "queue.h"

/** Its handlers run one at a time. Events that come meanwhile are merged into the next call. */
DISPATCH_DECL(dispatch_source);

/** What a source watches, and so what its handle, its mask and its data mean. */
typedef const struct dispatch_source_type_s *dispatch_source_type_t;

/** The data is the sum of the values given to dispatch_source_merge_data. */
#define DISPATCH_SOURCE_TYPE_DATA_ADD (&_dispatch_source_type_data_add)
DISPATCH_EXPORT const struct dispatch_source_type_s _dispatch_source_type_data_add;

/** The data is their bitwise or. */
#define DISPATCH_SOURCE_TYPE_DATA_OR (&_dispatch_source_type_data_or)
DISPATCH_EXPORT const struct dispatch_source_type_s _dispatch_source_type_data_or;

/** The data is the last of them. */
#define DISPATCH_SOURCE_TYPE_DATA_REPLACE (&_dispatch_source_type_data_replace)
DISPATCH_EXPORT const struct dispatch_source_type_s _dispatch_source_type_data_replace;

/** The data is how many times the timer has fired. The mask is 0 or DISPATCH_TIMER_STRICT. */
#define DISPATCH_SOURCE_TYPE_TIMER (&_dispatch_source_type_timer)
DISPATCH_EXPORT const struct dispatch_source_type_s _dispatch_source_type_timer;

/** The handle is a descriptor. The data estimates the bytes that can be read, and is 0 at the end. */
#define DISPATCH_SOURCE_TYPE_READ (&_dispatch_source_type_read)
DISPATCH_EXPORT const struct dispatch_source_type_s _dispatch_source_type_read;

/** The handle is a descriptor. The data estimates the room for writing. */
#define DISPATCH_SOURCE_TYPE_WRITE (&_dispatch_source_type_write)
DISPATCH_EXPORT const struct dispatch_source_type_s _dispatch_source_type_write;

/** The handle is a signal's number. The data is how many times it came. */
#define DISPATCH_SOURCE_TYPE_SIGNAL (&_dispatch_source_type_signal)
DISPATCH_EXPORT const struct dispatch_source_type_s _dispatch_source_type_signal;

/** The handle is a process's id. The mask and the data are DISPATCH_PROC_EXIT. */
#define DISPATCH_SOURCE_TYPE_PROC (&_dispatch_source_type_proc)
DISPATCH_EXPORT const struct dispatch_source_type_s _dispatch_source_type_proc;

/** The handle is the descriptor of a file or a folder. The mask and the data are DISPATCH_VNODE_s. */
#define DISPATCH_SOURCE_TYPE_VNODE (&_dispatch_source_type_vnode)
DISPATCH_EXPORT const struct dispatch_source_type_s _dispatch_source_type_vnode;

#define DISPATCH_TIMER_STRICT 0x1
typedef unsigned long dispatch_source_timer_flags_t;

#define DISPATCH_PROC_EXIT 0x80000000
typedef unsigned long dispatch_source_proc_flags_t;

#define DISPATCH_VNODE_DELETE 0x1  /* it lost a name */
#define DISPATCH_VNODE_WRITE 0x2   /* its bytes changed, or a folder's entries */
#define DISPATCH_VNODE_EXTEND 0x4  /* it grew */
#define DISPATCH_VNODE_ATTRIB 0x8  /* its mode, owner or times changed, or it was cut short */
#define DISPATCH_VNODE_LINK 0x10   /* its count of links changed */
#define DISPATCH_VNODE_RENAME 0x20 /* it was moved */
#define DISPATCH_VNODE_REVOKE 0x40 /* its file system was unmounted */
typedef unsigned long dispatch_source_vnode_flags_t;

DISPATCH_ASSUME_NONNULL_BEGIN

/** A source that waits for dispatch_activate, or NULL if the arguments do not suit the type. */
DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED dispatch_source_t dispatch_source_create(
    dispatch_source_type_t type, uintptr_t handle, uintptr_t mask, dispatch_queue_t _Nullable queue);

#ifdef __BLOCKS__
DISPATCH_EXPORT void dispatch_source_set_event_handler(dispatch_source_t source,
                                                       dispatch_block_t _Nullable handler);

/** Runs once, before any event, when the source has begun to watch. */
DISPATCH_EXPORT void dispatch_source_set_registration_handler(dispatch_source_t source,
                                                              dispatch_block_t _Nullable handler);

/** Runs once, last, after dispatch_source_cancel. Close the source's descriptor here. */
DISPATCH_EXPORT void dispatch_source_set_cancel_handler(dispatch_source_t source,
                                                        dispatch_block_t _Nullable handler);
#endif

/* These handlers are called with the source's context. */
DISPATCH_EXPORT void dispatch_source_set_event_handler_f(dispatch_source_t source,
                                                         dispatch_function_t _Nullable handler);
DISPATCH_EXPORT void dispatch_source_set_registration_handler_f(
    dispatch_source_t source, dispatch_function_t _Nullable handler);
DISPATCH_EXPORT void dispatch_source_set_cancel_handler_f(dispatch_source_t source,
                                                          dispatch_function_t _Nullable handler);

/** Stops the source for good. An event handler that has begun goes on. */
DISPATCH_EXPORT void dispatch_source_cancel(dispatch_source_t source);

/** Not 0 if the source has been cancelled. */
DISPATCH_EXPORT intptr_t dispatch_source_testcancel(dispatch_source_t source);

DISPATCH_EXPORT uintptr_t dispatch_source_get_handle(dispatch_source_t source);
DISPATCH_EXPORT uintptr_t dispatch_source_get_mask(dispatch_source_t source);

/** In the event handler: what has happened since its last call. */
DISPATCH_EXPORT uintptr_t dispatch_source_get_data(dispatch_source_t source);

/** Makes an event for a source of one of the DATA types. Data of 0 calls no handler. */
DISPATCH_EXPORT void dispatch_source_merge_data(dispatch_source_t source, uintptr_t value);

/**
 * Has a timer fire at `start` and then every `interval` nanoseconds, or once if that is
 * DISPATCH_TIME_FOREVER. It may be up to `leeway` nanoseconds late, to fire along with others.
 */
DISPATCH_EXPORT void dispatch_source_set_timer(dispatch_source_t source, dispatch_time_t start,
                                               uint64_t interval, uint64_t leeway);

DISPATCH_ASSUME_NONNULL_END

#endif
