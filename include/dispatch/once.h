/* Doing something once, whichever thread asks first. */
#ifndef OXOBJC_DISPATCH_ONCE_H
#define OXOBJC_DISPATCH_ONCE_H

#include "base.h"

/** Must start as 0. It becomes ~0 when the work is done. */
typedef intptr_t dispatch_once_t;

#define DISPATCH_ONCE_INLINE_FASTPATH 1

DISPATCH_ASSUME_NONNULL_BEGIN

DISPATCH_INLINE DISPATCH_ALWAYS_INLINE bool _dispatch_once_is_done(dispatch_once_t *predicate) {
    return DISPATCH_EXPECT(__atomic_load_n(predicate, __ATOMIC_ACQUIRE), ~0l) == ~0l;
}

#ifdef __BLOCKS__
/** The first call with `predicate` runs the block. No call returns before it has finished. */
DISPATCH_EXPORT void dispatch_once(dispatch_once_t *predicate,
                                   DISPATCH_NOESCAPE dispatch_block_t block);

DISPATCH_INLINE DISPATCH_ALWAYS_INLINE void
_dispatch_once(dispatch_once_t *predicate, DISPATCH_NOESCAPE dispatch_block_t block) {
    if (!_dispatch_once_is_done(predicate)) dispatch_once(predicate, block);
}
#  define dispatch_once _dispatch_once
#endif

DISPATCH_EXPORT void dispatch_once_f(dispatch_once_t *predicate, void *_Nullable context,
                                     dispatch_function_t function);

DISPATCH_INLINE DISPATCH_ALWAYS_INLINE void
_dispatch_once_f(dispatch_once_t *predicate, void *_Nullable context, dispatch_function_t function) {
    if (!_dispatch_once_is_done(predicate)) dispatch_once_f(predicate, context, function);
}
#define dispatch_once_f _dispatch_once_f

DISPATCH_ASSUME_NONNULL_END

#endif
