// An array in which the value at `i` is no greater than those at `2i + 1` and `2i + 2`.
#include "bridge.h"

static CFComparisonResult compareStrings(const void *first, const void *second, void *context) {
    return CFStringCompare(first, second, 0);
}

const CFBinaryHeapCallBacks kCFStringBinaryHeapCallBacks = {
    0, OXRetainCallBack, OXReleaseCallBack, CFCopyDescription, compareStrings};

OX_HIDDEN
@interface OXBinaryHeap : NSObject {
@public
    CFMutableArrayRef values;
    CFComparatorFunction compare;
    CFBinaryHeapCompareContext context;
}
@end

@implementation OXBinaryHeap

- (void)dealloc {
    CFRelease(values);
    if (context.release)
        context.release(context.info);
    [super dealloc];
}

- (BOOL)has:(CFIndex)first before:(CFIndex)second {
    return compare(CFArrayGetValueAtIndex(values, first), CFArrayGetValueAtIndex(values, second), context.info) < 0;
}

- (CFArrayRef)sortedValues {
    CFMutableArrayRef sorted = CFArrayCreateMutable(NULL, 0, NULL);
    CFRange all = {0, CFArrayGetCount(values)};
    CFArrayAppendArray(sorted, values, all);
    CFArraySortValues(sorted, all, compare, context.info);
    return CFAutorelease(sorted);
}

@end

OX_BRIDGE(CFBinaryHeap, OXBinaryHeap)

CFBinaryHeapRef CFBinaryHeapCreate(CFAllocatorRef allocator, CFIndex capacity, const CFBinaryHeapCallBacks *callBacks,
                                   const CFBinaryHeapCompareContext *context) {
    if (!callBacks || !callBacks->compare)
        OXMisuse(__func__, "the callbacks have no comparison");
    OXBinaryHeap *heap = [OXBinaryHeap new];
    heap->values = CFArrayCreateMutable(allocator, 0, &(CFArrayCallBacks){0, callBacks->retain, callBacks->release});
    heap->compare = callBacks->compare;
    if (context)
        heap->context = *context;
    if (context && context->retain)
        heap->context.info = (void *)context->retain(context->info);
    return (CFBinaryHeapRef)heap;
}

CFBinaryHeapRef CFBinaryHeapCreateCopy(CFAllocatorRef allocator, CFIndex capacity, CFBinaryHeapRef reference) {
    OXBinaryHeap *heap = (OXBinaryHeap *)reference;
    OXBinaryHeap *copy = (OXBinaryHeap *)CFBinaryHeapCreate(allocator, capacity,
                                                           &(CFBinaryHeapCallBacks){.compare = heap->compare}, &heap->context);
    CFRelease(copy->values);
    copy->values = CFArrayCreateMutableCopy(allocator, 0, heap->values);
    return (CFBinaryHeapRef)copy;
}

CFIndex CFBinaryHeapGetCount(CFBinaryHeapRef heap) {
    return CFArrayGetCount(((OXBinaryHeap *)heap)->values);
}

CFIndex CFBinaryHeapGetCountOfValue(CFBinaryHeapRef reference, const void *value) {
    OXBinaryHeap *heap = (OXBinaryHeap *)reference;
    CFIndex count = 0;
    for (CFIndex i = CFArrayGetCount(heap->values); i--;)
        count += !heap->compare(value, CFArrayGetValueAtIndex(heap->values, i), heap->context.info);
    return count;
}

Boolean CFBinaryHeapContainsValue(CFBinaryHeapRef heap, const void *value) {
    return CFBinaryHeapGetCountOfValue(heap, value) > 0;
}

const void *CFBinaryHeapGetMinimum(CFBinaryHeapRef heap) {
    return CFBinaryHeapGetCount(heap) ? CFArrayGetValueAtIndex(((OXBinaryHeap *)heap)->values, 0) : NULL;
}

Boolean CFBinaryHeapGetMinimumIfPresent(CFBinaryHeapRef heap, const void **value) {
    if (CFBinaryHeapGetCount(heap) && value)
        *value = CFBinaryHeapGetMinimum(heap);
    return CFBinaryHeapGetCount(heap) > 0;
}

void CFBinaryHeapGetValues(CFBinaryHeapRef heap, const void **values) {
    @autoreleasepool {
        CFArrayGetValues([(OXBinaryHeap *)heap sortedValues], CFRangeMake(0, CFBinaryHeapGetCount(heap)), values);
    }
}

void CFBinaryHeapApplyFunction(CFBinaryHeapRef heap, CFBinaryHeapApplierFunction applier, void *context) {
    @autoreleasepool {
        CFRange all = {0, CFBinaryHeapGetCount(heap)};
        CFArrayApplyFunction([(OXBinaryHeap *)heap sortedValues], all, applier, context);
    }
}

void CFBinaryHeapAddValue(CFBinaryHeapRef reference, const void *value) {
    OXBinaryHeap *heap = (OXBinaryHeap *)reference;
    CFArrayAppendValue(heap->values, value);
    for (CFIndex i = CFArrayGetCount(heap->values) - 1; i > 0 && [heap has:i before:(i - 1) / 2]; i = (i - 1) / 2)
        CFArrayExchangeValuesAtIndices(heap->values, i, (i - 1) / 2);
}

void CFBinaryHeapRemoveMinimumValue(CFBinaryHeapRef reference) {
    OXBinaryHeap *heap = (OXBinaryHeap *)reference;
    CFIndex last = CFArrayGetCount(heap->values) - 1;
    if (last < 0)
        return;
    CFArrayExchangeValuesAtIndices(heap->values, 0, last);
    for (CFIndex i = 0, child; (child = 2 * i + 1) < last; i = child) {
        child += child + 1 < last && [heap has:child + 1 before:child];
        if (![heap has:child before:i])
            break;
        CFArrayExchangeValuesAtIndices(heap->values, i, child);
    }
    CFArrayRemoveValueAtIndex(heap->values, last);
}

void CFBinaryHeapRemoveAllValues(CFBinaryHeapRef heap) {
    CFArrayRemoveAllValues(((OXBinaryHeap *)heap)->values);
}
