/* Keeping a block beyond the scope that made it. ARC does this by itself. */
#ifndef OXOBJC_BLOCK_H
#define OXOBJC_BLOCK_H

#include "objc/objc-api.h"

/** Copies a stack block to the heap, or adds a reference to a heap block. Use Block_copy. */
OBJC_EXPORT void *_Block_copy(const void *block);

/** Gives up a reference from _Block_copy. Use Block_release. */
OBJC_EXPORT void _Block_release(const void *block);

/** Called by a block's copy helper for each captured object, block or __block variable. */
OBJC_EXPORT void _Block_object_assign(void *destination, const void *value, const int kind);

/** Called by a block's dispose helper to undo _Block_object_assign. */
OBJC_EXPORT void _Block_object_dispose(const void *value, const int kind);

/** The class of blocks that capture nothing. */
OBJC_EXPORT void *_NSConcreteGlobalBlock[32];

/** The class of blocks that have not been copied. */
OBJC_EXPORT void *_NSConcreteStackBlock[32];

/** The class of blocks that have been copied to the heap. */
OBJC_EXPORT void *_NSConcreteMallocBlock[32];

/* Variadic, because a block literal may hold commas. */
#ifndef Block_copy
#  define Block_copy(...) ((__typeof__(__VA_ARGS__))_Block_copy((const void *)(__VA_ARGS__)))
#endif
#ifndef Block_release
#  define Block_release(...) _Block_release((const void *)(__VA_ARGS__))
#endif

#endif
