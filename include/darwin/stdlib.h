/* glibc's header, with what Darwin's adds. */
#pragma GCC system_header
#include_next <stdlib.h>

#if defined(__USE_MISC) && !defined(OXOBJC_STDLIB_H)
#define OXOBJC_STDLIB_H

__BEGIN_DECLS

/** realloc, but a block that cannot be resized is freed. */
void *reallocf(void *block, size_t size);

const char *getprogname(void);
/** Keeps a pointer to the last component of `path`. */
void setprogname(const char *path);

#if !__GLIBC_PREREQ(2, 36)
__uint32_t arc4random(void);
void arc4random_buf(void *buffer, size_t length);
__uint32_t arc4random_uniform(__uint32_t bound);
#endif

/* These keep equal elements in order. They give 0, or -1 with errno set. */
int mergesort(void *base, size_t count, size_t size, int (*compare)(const void *, const void *));
int heapsort(void *base, size_t count, size_t size, int (*compare)(const void *, const void *));

/* With _GNU_SOURCE it is glibc's, which has the context last. */
#ifndef __USE_GNU
void qsort_r(void *base, size_t count, size_t size, void *context,
             int (*compare)(void *context, const void *, const void *)) __asm__("oxobjc_qsort_r");
#endif

#ifdef __BLOCKS__
int atexit_b(void (^block)(void));
void qsort_b(void *base, size_t count, size_t size, int (^compare)(const void *, const void *));
int mergesort_b(void *base, size_t count, size_t size, int (^compare)(const void *, const void *));
int heapsort_b(void *base, size_t count, size_t size, int (^compare)(const void *, const void *));
void *bsearch_b(const void *key, const void *base, size_t count, size_t size,
                int (^compare)(const void *key, const void *element));
#endif

__END_DECLS

#endif
