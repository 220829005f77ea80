/* The sizes of allocated blocks. There are no zones. */
#ifndef OXOBJC_MALLOC_MALLOC_H
#define OXOBJC_MALLOC_MALLOC_H
#pragma GCC system_header

#include <stdlib.h>

__BEGIN_DECLS

/**
 * The usable size of a block from malloc, or of an object. It is 0 for NULL and for static data.
 * No other address may be given.
 */
size_t malloc_size(const void *block);

/** The most that a request for `size` bytes can grow to at no cost. */
static __inline__ size_t malloc_good_size(size_t size) { return size <= 24 ? 24 : ((size + 7) | 15) - 7; }

__END_DECLS

#endif
