/* Reading and writing descriptors without waiting for them. Each `error` is 0 or an errno. */
#ifndef OXOBJC_DISPATCH_IO_H
#define OXOBJC_DISPATCH_IO_H

#include "data.h"

typedef int dispatch_fd_t;

/** A channel: a descriptor, and the operations that are waiting for it. */
DISPATCH_DECL(dispatch_io);

/** Reads happen in order at the descriptor's position, and so do writes. Offsets are ignored. */
#define DISPATCH_IO_STREAM 0
/** Offsets count from where the descriptor was when the channel was made. */
#define DISPATCH_IO_RANDOM 1
typedef unsigned long dispatch_io_type_t;

/** Interrupts the operations that have not finished, with ECANCELED. */
#define DISPATCH_IO_STOP 0x1
typedef unsigned long dispatch_io_close_flags_t;

/** Delivers at each interval even what is below the low-water mark. */
#define DISPATCH_IO_STRICT_INTERVAL 0x1
typedef unsigned long dispatch_io_interval_flags_t;

DISPATCH_ASSUME_NONNULL_BEGIN

#ifdef __BLOCKS__
/** Reads what is there, up to `length` bytes, once anything is. Empty data means the end. */
DISPATCH_EXPORT void dispatch_read(dispatch_fd_t fd, size_t length, dispatch_queue_t queue,
                                   void (^handler)(dispatch_data_t data, int error));

/** Writes all of `data`. The handler gets what could not be written, or NULL. */
DISPATCH_EXPORT void dispatch_write(dispatch_fd_t fd, dispatch_data_t data, dispatch_queue_t queue,
                                    void (^handler)(dispatch_data_t _Nullable data, int error));

/** A channel that has the use of `fd` until `cleanup` runs on `queue`. It does not close it. */
DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED dispatch_io_t dispatch_io_create(
    dispatch_io_type_t type, dispatch_fd_t fd, dispatch_queue_t queue,
    void (^_Nullable cleanup)(int error));

/** A channel that opens the file when it first needs to, and closes it. The path must be absolute. */
DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED dispatch_io_t dispatch_io_create_with_path(
    dispatch_io_type_t type, const char *path, int oflag, mode_t mode, dispatch_queue_t queue,
    void (^_Nullable cleanup)(int error));

/** Another channel on the descriptor or the path of `io`. */
DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED dispatch_io_t dispatch_io_create_with_io(
    dispatch_io_type_t type, dispatch_io_t io, dispatch_queue_t queue,
    void (^_Nullable cleanup)(int error));

/** Is told of an operation's progress, one call at a time. `done` is true in the last. */
typedef void (^dispatch_io_handler_t)(bool done, dispatch_data_t _Nullable data, int error);

/** Reads `length` bytes, or to the end for SIZE_MAX. The handler gets them piece by piece. */
DISPATCH_EXPORT void dispatch_io_read(dispatch_io_t channel, off_t offset, size_t length,
                                      dispatch_queue_t queue, dispatch_io_handler_t handler);

/** Writes `data`. The handler gets what is still to be written. */
DISPATCH_EXPORT void dispatch_io_write(dispatch_io_t channel, off_t offset, dispatch_data_t data,
                                       dispatch_queue_t queue, dispatch_io_handler_t handler);

/** Runs the block after the operations before it, and before those after it. */
DISPATCH_EXPORT void dispatch_io_barrier(dispatch_io_t channel, dispatch_block_t barrier);
#endif

/** Refuses new operations. The cleanup handler runs once the others are done. */
DISPATCH_EXPORT void dispatch_io_close(dispatch_io_t channel, dispatch_io_close_flags_t flags);

/** The descriptor, or -1 if the channel is closed or has not opened its path. */
DISPATCH_EXPORT dispatch_fd_t dispatch_io_get_descriptor(dispatch_io_t channel);

/** The most bytes that later operations handle between two calls of their handlers. */
DISPATCH_EXPORT void dispatch_io_set_high_water(dispatch_io_t channel, size_t high_water);

/** The fewest, except before the last call. */
DISPATCH_EXPORT void dispatch_io_set_low_water(dispatch_io_t channel, size_t low_water);

/** Has later operations call their handlers every `interval` nanoseconds. */
DISPATCH_EXPORT void dispatch_io_set_interval(dispatch_io_t channel, uint64_t interval,
                                              dispatch_io_interval_flags_t flags);

DISPATCH_ASSUME_NONNULL_END

#endif
