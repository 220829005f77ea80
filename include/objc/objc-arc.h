/* The calls that ARC makes, for code that counts references by hand. All of them accept nil. */
#ifndef OXOBJC_OBJC_ARC_H
#define OXOBJC_OBJC_ARC_H

/* objc_loadWeak and objc_storeWeak are declared there. */
#include "runtime.h"

/** Adds a reference to the object, and returns it. */
OBJC_EXPORT id objc_retain(id object);

/** Gives up a reference. Giving up the last one deallocates the object at once. */
OBJC_EXPORT void objc_release(id object);

/** Hands a reference to this thread's innermost autorelease pool. */
OBJC_EXPORT id objc_autorelease(id object);

/** objc_retain, then objc_autorelease. */
OBJC_EXPORT id objc_retainAutorelease(id object);

/** Retains a block, first copying it to the heap if it is on the stack. */
OBJC_EXPORT id objc_retainBlock(id block);

/** Retains `object`, stores it, and releases what the variable held. */
OBJC_EXPORT void objc_storeStrong(id *location, id object);

/** objc_autorelease for a value being returned. A caller that retains it skips the pool. */
OBJC_EXPORT id objc_autoreleaseReturnValue(id object);

/** objc_retain, then objc_autoreleaseReturnValue. */
OBJC_EXPORT id objc_retainAutoreleaseReturnValue(id object);

/** objc_retain for a value just returned, taking over the callee's reference if it can. */
OBJC_EXPORT id objc_retainAutoreleasedReturnValue(id object);

/** Declines a value just returned: the callee's reference is released, if it was handed over. */
OBJC_EXPORT id objc_unsafeClaimAutoreleasedReturnValue(id object);

/** Opens an autorelease pool on this thread, and returns its token. */
OBJC_EXPORT void *objc_autoreleasePoolPush(void);

/** Closes a pool and any opened inside it, releasing their objects. */
OBJC_EXPORT void objc_autoreleasePoolPop(void *token);

/** Makes uninitialized memory a weak variable that refers to `object`. */
OBJC_EXPORT id objc_initWeak(id *location, id object);

/** The object that a weak variable refers to, retained, or nil once it is being deallocated. */
OBJC_EXPORT id objc_loadWeakRetained(id *location) OBJC_RETURNS_RETAINED;

/** Makes uninitialized memory a weak variable that refers to what `source` does. */
OBJC_EXPORT void objc_copyWeak(id *destination, id *source);

/** objc_copyWeak that leaves `source` nil. */
OBJC_EXPORT void objc_moveWeak(id *destination, id *source);

/** Ends a weak variable's life. This must come before its memory is freed or reused. */
OBJC_EXPORT void objc_destroyWeak(id *location);

/*
 * libobjc2's calls for a root class whose -retain and -release leave the counting to the runtime.
 * They send no -retain or -release themselves.
 */

/** Adds a reference, unless the object is being deallocated. */
OBJC_EXPORT id objc_retain_fast_np(id object) OBJC_ARC_UNAVAILABLE;

/** Gives up a reference, and sends -dealloc if it was the last. */
OBJC_EXPORT void objc_release_fast_np(id object) OBJC_ARC_UNAVAILABLE;

/** Gives up a reference. YES if it was the last: the caller must then deallocate the object. */
OBJC_EXPORT BOOL objc_release_fast_no_destroy_np(id object) OBJC_ARC_UNAVAILABLE;

/** How many references the object has: 0 once it is being deallocated. */
OBJC_EXPORT size_t object_getRetainCount_np(id object);

/** Zeroes the weak references to a dying object. NO, with no effect, if it is still retained. */
OBJC_EXPORT BOOL objc_delete_weak_refs(id object);

/** How many references wait in this thread's autorelease pools. */
OBJC_EXPORT unsigned long objc_arc_autorelease_count_np(void);

/** How many references to `object` wait in this thread's autorelease pools. */
OBJC_EXPORT unsigned long objc_arc_autorelease_count_for_object_np(id object);

#endif
