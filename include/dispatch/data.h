/* Bytes that never change, and are joined and cut without being copied. */
#ifndef OXOBJC_DISPATCH_DATA_H
#define OXOBJC_DISPATCH_DATA_H

#include "queue.h"

/** A sequence of regions of memory. With Foundation, it may be cast to NSData *. */
DISPATCH_DECL(dispatch_data);

DISPATCH_ASSUME_NONNULL_BEGIN

/** The data of no bytes, which lives for ever. */
#define dispatch_data_empty (_dispatch_data_get_empty())
DISPATCH_EXPORT dispatch_data_t _dispatch_data_get_empty(void);

DISPATCH_EXPORT size_t dispatch_data_get_size(dispatch_data_t data);

/** The same bytes in one region, whose address and size are good for as long as the result lives. */
DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED dispatch_data_t dispatch_data_create_map(
    dispatch_data_t data, const void *_Nullable *_Nullable buffer, size_t *_Nullable size);

DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED dispatch_data_t
dispatch_data_create_concat(dispatch_data_t first, dispatch_data_t second);

/** As much of the range as lies within the data. */
DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED dispatch_data_t
dispatch_data_create_subrange(dispatch_data_t data, size_t offset, size_t length);

/** The region that holds the byte at `location`, and in `offset` where that region starts. */
DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED dispatch_data_t
dispatch_data_copy_region(dispatch_data_t data, size_t location, size_t *offset);

#ifdef __BLOCKS__
/** The bytes are copied, and the buffer stays yours. */
#  define DISPATCH_DATA_DESTRUCTOR_DEFAULT NULL
/** The buffer came from malloc. */
#  define DISPATCH_DATA_DESTRUCTOR_FREE (_dispatch_data_destructor_free)
DISPATCH_EXPORT const dispatch_block_t _dispatch_data_destructor_free;
/** The buffer came from mmap. */
#  define DISPATCH_DATA_DESTRUCTOR_MUNMAP (_dispatch_data_destructor_munmap)
DISPATCH_EXPORT const dispatch_block_t _dispatch_data_destructor_munmap;

/** Data over a buffer, which must not change until `destructor` runs on `queue`. */
DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED dispatch_data_t dispatch_data_create(
    const void *buffer, size_t size, dispatch_queue_t _Nullable queue,
    dispatch_block_t _Nullable destructor);

/** Is shown one region and its place in the whole. Returns whether to go on. */
typedef bool (^dispatch_data_applier_t)(dispatch_data_t region, size_t offset, const void *buffer,
                                        size_t size);

/** Shows each region in turn. Returns false if the applier stopped it. */
DISPATCH_EXPORT bool dispatch_data_apply(dispatch_data_t data,
                                         DISPATCH_NOESCAPE dispatch_data_applier_t applier);
#endif

DISPATCH_ASSUME_NONNULL_END

#endif
