/* Priority queues. */
#ifndef OXOBJC_ABI_APPLE
#  include_next <CoreFoundation/CFBinaryHeap.h>
#elif !defined(OXOBJC_CFBINARYHEAP_H)
#define OXOBJC_CFBINARYHEAP_H

#include <CoreFoundation/CFBase.h>

CF_EXTERN_C_BEGIN
CF_IMPLICIT_BRIDGING_ENABLED

typedef struct CF_BRIDGED_MUTABLE_TYPE(id) __CFBinaryHeap *CFBinaryHeapRef;
typedef void (*CFBinaryHeapApplierFunction)(const void *value, void *context);

typedef struct {
    CFIndex version;
    void *info;
    CFAllocatorRetainCallBack retain;
    CFAllocatorReleaseCallBack release;
    CFAllocatorCopyDescriptionCallBack copyDescription;
} CFBinaryHeapCompareContext;

typedef struct {
    CFIndex version;
    const void *(*retain)(CFAllocatorRef allocator, const void *value);
    void (*release)(CFAllocatorRef allocator, const void *value);
    CFStringRef (*copyDescription)(const void *value);
    CFComparatorFunction compare;
} CFBinaryHeapCallBacks;

CF_EXPORT const CFBinaryHeapCallBacks kCFStringBinaryHeapCallBacks;

CF_EXPORT CFTypeID CFBinaryHeapGetTypeID(void);
CF_EXPORT CFBinaryHeapRef CFBinaryHeapCreate(CFAllocatorRef allocator, CFIndex capacity,
    const CFBinaryHeapCallBacks *callBacks, const CFBinaryHeapCompareContext *context);
CF_EXPORT CFBinaryHeapRef CFBinaryHeapCreateCopy(CFAllocatorRef allocator, CFIndex capacity, CFBinaryHeapRef heap);

CF_EXPORT CFIndex CFBinaryHeapGetCount(CFBinaryHeapRef heap);
CF_EXPORT CFIndex CFBinaryHeapGetCountOfValue(CFBinaryHeapRef heap, const void *value);
CF_EXPORT Boolean CFBinaryHeapContainsValue(CFBinaryHeapRef heap, const void *value);
CF_EXPORT const void *CFBinaryHeapGetMinimum(CFBinaryHeapRef heap);
CF_EXPORT Boolean CFBinaryHeapGetMinimumIfPresent(CFBinaryHeapRef heap, const void **value);
/* These two go from the least to the greatest. */
CF_EXPORT void CFBinaryHeapGetValues(CFBinaryHeapRef heap, const void **values);
CF_EXPORT void CFBinaryHeapApplyFunction(CFBinaryHeapRef heap, CFBinaryHeapApplierFunction applier, void *context);

CF_EXPORT void CFBinaryHeapAddValue(CFBinaryHeapRef heap, const void *value);
CF_EXPORT void CFBinaryHeapRemoveMinimumValue(CFBinaryHeapRef heap);
CF_EXPORT void CFBinaryHeapRemoveAllValues(CFBinaryHeapRef heap);

CF_IMPLICIT_BRIDGING_DISABLED
CF_EXTERN_C_END

#endif
