/*
 * The garbage collector's interface, for code that was written to work with or without a collector.
 * There is none: the questions answer NO, the requests do nothing, and the barriers plainly store.
 */
#ifndef OXOBJC_OBJC_AUTO_H
#define OXOBJC_OBJC_AUTO_H

#include "objc.h"

enum {
    OBJC_RATIO_COLLECTION,
    OBJC_GENERATIONAL_COLLECTION,
    OBJC_FULL_COLLECTION,
    OBJC_EXHAUSTIVE_COLLECTION,
    OBJC_COLLECT_IF_NEEDED = 8,
    OBJC_WAIT_UNTIL_DONE = 16
};
enum { OBJC_CLEAR_RESIDENT_STACK = 1 };

OBJC_EXPORT BOOL objc_collectingEnabled(void);
OBJC_EXPORT BOOL objc_collecting_enabled(void);
OBJC_EXPORT BOOL objc_is_finalized(void *object);
OBJC_EXPORT objc_zone_t objc_collectableZone(void);

OBJC_EXPORT void objc_collect(unsigned long options);
OBJC_EXPORT void objc_clear_stack(unsigned long options);
OBJC_EXPORT void objc_finalizeOnMainThread(Class cls);
OBJC_EXPORT void objc_startCollectorThread(void);
OBJC_EXPORT void objc_start_collector_thread(void);
OBJC_EXPORT void objc_setCollectionRatio(size_t ratio);
OBJC_EXPORT void objc_setCollectionThreshold(size_t threshold);
OBJC_EXPORT void objc_set_collection_ratio(size_t ratio);
OBJC_EXPORT void objc_set_collection_threshold(size_t threshold);
OBJC_EXPORT void objc_registerThreadWithCollector(void);
OBJC_EXPORT void objc_unregisterThreadWithCollector(void);
OBJC_EXPORT void objc_assertRegisteredThreadWithCollector(void);

OBJC_EXPORT void *objc_memmove_collectable(void *destination, const void *source, size_t size);

/* None of these changes a count, so ARC code cannot use them. */
#if !OXOBJC_HAS_FEATURE(objc_arc)

/* Each stores `value` atomically if the variable holds `expected`, and says whether it did. */
OBJC_EXPORT BOOL objc_atomicCompareAndSwapPtr(id expected, id value, volatile id *variable);
OBJC_EXPORT BOOL objc_atomicCompareAndSwapPtrBarrier(id expected, id value, volatile id *variable);
OBJC_EXPORT BOOL objc_atomicCompareAndSwapGlobal(id expected, id value, volatile id *variable);
OBJC_EXPORT BOOL objc_atomicCompareAndSwapGlobalBarrier(id expected, id value,
                                                        volatile id *variable);
OBJC_EXPORT BOOL objc_atomicCompareAndSwapInstanceVariable(id expected, id value,
                                                           volatile id *variable);
OBJC_EXPORT BOOL objc_atomicCompareAndSwapInstanceVariableBarrier(id expected, id value,
                                                                  volatile id *variable);

OBJC_EXPORT id objc_assign_strongCast(id value, id *variable);
OBJC_EXPORT id objc_assign_global(id value, id *variable);
OBJC_EXPORT id objc_assign_threadlocal(id value, id *variable);
OBJC_EXPORT id objc_assign_ivar(id value, id owner, ptrdiff_t offset);
OBJC_EXPORT id objc_assign_weak(id value, id *variable);
OBJC_EXPORT id objc_read_weak(id *variable);

/** The same as class_createInstance. */
OBJC_EXPORT id objc_allocate_object(Class cls, int extraBytes);

#endif
#endif
