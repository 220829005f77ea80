/* What the compiler calls on Apple's ABI, for programs that write accessors and sends themselves. */
#ifndef OXOBJC_OBJC_ABI_H
#define OXOBJC_OBJC_ABI_H

#include "message.h"
#include "objc-internal.h"

/* g++ has built-in declarations of the first two, with other types. */
#ifndef __clang__
#  pragma GCC diagnostic push
#  pragma GCC diagnostic ignored "-Wbuiltin-declaration-mismatch"
#endif

/* Accessors for the object that lies `offset` bytes into `owner`. The selector is not used. */

/** Reads it. An atomic read returns it retained and autoreleased. */
OBJC_EXPORT id objc_getProperty(id owner, SEL selector, ptrdiff_t offset, BOOL atomic);

/** Replaces it with `value` retained if `copy` is 0, a copy if 1, and a mutable copy if 2. */
OBJC_EXPORT void objc_setProperty(id owner, SEL selector, ptrdiff_t offset, id value, BOOL atomic,
                                  signed char copy);

#ifndef __clang__
#  pragma GCC diagnostic pop
#endif

/* objc_setProperty with its last two arguments in the name. */
OBJC_EXPORT void objc_setProperty_atomic(id owner, SEL selector, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_nonatomic(id owner, SEL selector, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_atomic_copy(id owner, SEL selector, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_nonatomic_copy(id owner, SEL selector, id value, ptrdiff_t offset);

/** Copies a struct to or from an ivar. The last argument is not used. */
OBJC_EXPORT void objc_copyStruct(void *destination, const void *source, ptrdiff_t size, BOOL atomic,
                                 BOOL hasObjects);

/** Calls `assign` while no other atomic accessor can reach either C++ object. */
OBJC_EXPORT void objc_copyCppObjectAtomic(void *destination, const void *source,
                                          void (*assign)(void *destination, const void *source));

/** objc_msgSendSuper that is given the sender's own class, and starts above it. Cast it first. */
OBJC_EXPORT id objc_msgSendSuper2(struct objc_super *sender, SEL selector, ...);

#ifdef __x86_64__
/** objc_msgSendSuper2 for a method that returns a struct in memory. */
OBJC_EXPORT void objc_msgSendSuper2_stret(struct objc_super *sender, SEL selector, ...);
#endif

#endif
