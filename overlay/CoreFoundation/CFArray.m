// An array of objects is Foundation's own. Any other callbacks get a subclass of NSMutableArray.
//! flags: -D_GNU_SOURCE
#include "bridge.h"

const CFArrayCallBacks kCFTypeArrayCallBacks = {0, OXRetainCallBack, OXReleaseCallBack, CFCopyDescription, CFEqual};

OX_BRIDGE(CFArray, NSArray)

OX_HIDDEN
@interface OXArray : NSMutableArray {
@public
    CFAllocatorRef allocator;
    CFArrayCallBacks callBacks;
    NSMutableData *storage;
    // What `storage` holds.
    const void **values;
    NSUInteger count;
}
@end

static OXArray *asCustom(CFArrayRef array) {
    return object_getClass((id)array) == [OXArray class] ? (OXArray *)array : nil;
}

static const CFArrayCallBacks *callBacksOf(CFArrayRef array) {
    OXArray *custom = asCustom(array);
    return custom ? &custom->callBacks : &kCFTypeArrayCallBacks;
}

static BOOL areForObjects(const CFArrayCallBacks *callBacks) {
    return callBacks && memcmp(callBacks, &kCFTypeArrayCallBacks, sizeof *callBacks) == 0;
}

@implementation OXArray

- (instancetype)initWithAllocator:(CFAllocatorRef)given callBacks:(const CFArrayCallBacks *)forValues {
    allocator = (CFAllocatorRef)[(id)given retain];
    callBacks = OX_ARRAY_CALLBACKS(forValues);
    storage = [NSMutableData new];
    return self;
}

- (instancetype)initWithCapacity:(NSUInteger)capacity {
    return [self init];
}

- (instancetype)init {
    return [self initWithAllocator:NULL callBacks:&kCFTypeArrayCallBacks];
}

- (void)dealloc {
    for (NSUInteger i = 0; i < count; i++)
        OXDrop(&callBacks, allocator, values[i]);
    [storage release];
    [(id)allocator release];
    [super dealloc];
}

static void checkRange(OXArray *self, NSUInteger start, NSUInteger length) {
    if (start > self->count || length > self->count - start)
        [NSException raise:NSRangeException
                    format:@"range {%ld, %ld} is outside an array of %lu", (long)start, (long)length, self->count];
}

// The old values are dropped last, since that may free a new one, or use the array.
- (void)replaceRange:(NSRange)range withValues:(const void *const *)added count:(NSUInteger)number {
    checkRange(self, range.location, range.length);
    const void *few[8];
    NSMutableData *many = number + range.length > 8 ? [NSMutableData new] : nil;
    many.length = (number + range.length) * sizeof *few;
    const void **kept = many ? many.mutableBytes : few, **dropped = kept + number;
    for (NSUInteger i = 0; i < number; i++)
        kept[i] = OXKeep(&callBacks, allocator, added[i]);
    [self getObjects:(id *)dropped range:range];
    [storage replaceBytesInRange:NSMakeRange(range.location * sizeof *few, range.length * sizeof *few)
                       withBytes:kept
                          length:number * sizeof *few];
    values = storage.mutableBytes;
    count += number - range.length;
    for (NSUInteger i = 0; i < range.length; i++)
        OXDrop(&callBacks, allocator, dropped[i]);
    [many release];
}

- (NSUInteger)count {
    return count;
}

- (id)objectAtIndex:(NSUInteger)index {
    checkRange(self, index, 1);
    return (id)values[index];
}

- (void)getObjects:(id *)buffer range:(NSRange)range {
    checkRange(self, range.location, range.length);
    if (range.length)
        memcpy(buffer, values + range.location, range.length * sizeof *values);
}

- (void)addObject:(id)value {
    [self insertObject:value atIndex:count];
}

- (void)insertObject:(id)value atIndex:(NSUInteger)index {
    [self replaceRange:NSMakeRange(index, 0) withValues:(const void **)&value count:1];
}

- (void)replaceObjectAtIndex:(NSUInteger)index withObject:(id)value {
    [self replaceRange:NSMakeRange(index, 1) withValues:(const void **)&value count:1];
}

- (void)removeObjectAtIndex:(NSUInteger)index {
    [self replaceRange:NSMakeRange(index, 1) withValues:NULL count:0];
}

- (void)removeAllObjects {
    [self replaceRange:NSMakeRange(0, count) withValues:NULL count:0];
}

- (void)exchangeObjectAtIndex:(NSUInteger)first withObjectAtIndex:(NSUInteger)second {
    id wasFirst = [self objectAtIndex:first];
    values[first] = [self objectAtIndex:second];
    values[second] = wasFirst;
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    OXArray *copy = [[OXArray alloc] initWithAllocator:allocator callBacks:&callBacks];
    [copy replaceRange:NSMakeRange(0, 0) withValues:values count:count];
    return copy;
}

- (id)copyWithZone:(NSZone *)zone {
    return [self mutableCopyWithZone:zone];
}

- (BOOL)isEqualToArray:(NSArray *)other {
    BOOL same = other && other.count == count;
    for (NSUInteger i = 0; same && i < count; i++)
        same = OXSame(&callBacks, values[i], [other objectAtIndex:i]);
    return same;
}

- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level {
    NSMutableArray *lines = [NSMutableArray array];
    for (NSUInteger i = 0; i < count; i++)
        [lines addObject:OXDescribe(&callBacks, values[i])];
    return [lines descriptionWithLocale:locale indent:level];
}

@end

CFArrayRef CFArrayCreate(CFAllocatorRef allocator, const void **values, CFIndex count,
                         const CFArrayCallBacks *callBacks) {
    if (areForObjects(callBacks))
        return (CFArrayRef)[[NSArray alloc] initWithObjects:(id *)values count:count];
    CFMutableArrayRef array = CFArrayCreateMutable(allocator, count, callBacks);
    CFArrayReplaceValues(array, CFRangeMake(0, 0), values, count);
    return array;
}

CFMutableArrayRef CFArrayCreateMutable(CFAllocatorRef allocator, CFIndex capacity, const CFArrayCallBacks *callBacks) {
    return areForObjects(callBacks) ? (void *)[NSMutableArray new]
                                    : (void *)[[OXArray alloc] initWithAllocator:allocator callBacks:callBacks];
}

// Base's -copy would copy the elements of a subclass.
CFArrayRef CFArrayCreateCopy(CFAllocatorRef allocator, CFArrayRef array) {
    return (CFArrayRef)([asCustom(array) copy] ?: [[NSArray alloc] initWithArray:(NSArray *)array]);
}

CFMutableArrayRef CFArrayCreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity, CFArrayRef array) {
    return (CFMutableArrayRef)[(NSArray *)array mutableCopy];
}

CFIndex CFArrayGetCount(CFArrayRef array) {
    return [(NSArray *)array count];
}

const void *CFArrayGetValueAtIndex(CFArrayRef array, CFIndex index) {
    return [(NSArray *)array objectAtIndex:index];
}

void CFArrayGetValues(CFArrayRef array, CFRange range, const void **values) {
    [(NSArray *)array getObjects:(id *)values range:OXRange(range)];
}

CFIndex CFArrayGetFirstIndexOfValue(CFArrayRef array, CFRange range, const void *value) {
    const CFArrayCallBacks *callBacks = callBacksOf(array);
    for (CFIndex i = range.location; i < range.location + range.length; i++)
        if (OXSame(callBacks, value, CFArrayGetValueAtIndex(array, i)))
            return i;
    return kCFNotFound;
}

CFIndex CFArrayGetLastIndexOfValue(CFArrayRef array, CFRange range, const void *value) {
    const CFArrayCallBacks *callBacks = callBacksOf(array);
    for (CFIndex i = range.location + range.length - 1; i >= range.location; i--)
        if (OXSame(callBacks, value, CFArrayGetValueAtIndex(array, i)))
            return i;
    return kCFNotFound;
}

CFIndex CFArrayGetCountOfValue(CFArrayRef array, CFRange range, const void *value) {
    const CFArrayCallBacks *callBacks = callBacksOf(array);
    CFIndex count = 0;
    for (CFIndex i = 0; i < range.length; i++)
        count += OXSame(callBacks, value, CFArrayGetValueAtIndex(array, range.location + i));
    return count;
}

Boolean CFArrayContainsValue(CFArrayRef array, CFRange range, const void *value) {
    return CFArrayGetFirstIndexOfValue(array, range, value) != kCFNotFound;
}

// Foundation's search refuses NULL, and bsearch cannot say where a missing value belongs.
CFIndex CFArrayBSearchValues(CFArrayRef array, CFRange range, const void *value, CFComparatorFunction comparator,
                             void *context) {
    CFIndex low = range.location, high = low + range.length;
    while (low < high) {
        CFIndex middle = low + (high - low) / 2;
        if (comparator(CFArrayGetValueAtIndex(array, middle), value, context) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void CFArrayApplyFunction(CFArrayRef array, CFRange range, CFArrayApplierFunction applier, void *context) {
    for (CFIndex i = 0; i < range.length; i++)
        applier(CFArrayGetValueAtIndex(array, range.location + i), context);
}

void CFArrayAppendValue(CFMutableArrayRef array, const void *value) {
    [(NSMutableArray *)array addObject:(id)value];
}

void CFArrayAppendArray(CFMutableArrayRef array, CFArrayRef other, CFRange rangeOfOther) {
    for (CFIndex i = 0; i < rangeOfOther.length; i++)
        CFArrayAppendValue(array, CFArrayGetValueAtIndex(other, rangeOfOther.location + i));
}

void CFArrayInsertValueAtIndex(CFMutableArrayRef array, CFIndex index, const void *value) {
    [(NSMutableArray *)array insertObject:(id)value atIndex:index];
}

void CFArraySetValueAtIndex(CFMutableArrayRef array, CFIndex index, const void *value) {
    if (index == CFArrayGetCount(array))
        CFArrayAppendValue(array, value);
    else
        [(NSMutableArray *)array replaceObjectAtIndex:index withObject:(id)value];
}

void CFArrayReplaceValues(CFMutableArrayRef array, CFRange range, const void **values, CFIndex count) {
    if (asCustom(array))
        return [(OXArray *)array replaceRange:OXRange(range) withValues:values count:count];
    @autoreleasepool {
        [(NSMutableArray *)array replaceObjectsInRange:OXRange(range)
                                  withObjectsFromArray:[NSArray arrayWithObjects:(id *)values count:count]];
    }
}

void CFArrayExchangeValuesAtIndices(CFMutableArrayRef array, CFIndex first, CFIndex second) {
    [(NSMutableArray *)array exchangeObjectAtIndex:first withObjectAtIndex:second];
}

void CFArrayRemoveValueAtIndex(CFMutableArrayRef array, CFIndex index) {
    [(NSMutableArray *)array removeObjectAtIndex:index];
}

void CFArrayRemoveAllValues(CFMutableArrayRef array) {
    [(NSMutableArray *)array removeAllObjects];
}

typedef struct {
    CFComparatorFunction comparator;
    void *context;
} Order;

// Comparators that return an int are often cast to this type, so only that much of the result counts.
static int compareSlots(const void *first, const void *second, void *order) {
    return (int)((Order *)order)->comparator(*(void **)first, *(void **)second, ((Order *)order)->context);
}

void CFArraySortValues(CFMutableArrayRef array, CFRange range, CFComparatorFunction comparator, void *context) {
    Order order = {comparator, context};
    OXArray *custom = asCustom(array);
    if (custom) {
        checkRange(custom, range.location, range.length);
        return qsort_r(custom->values + range.location, range.length, sizeof(void *), compareSlots, &order);
    }
    @autoreleasepool {
        // This keeps each object while it is out of the array.
        NSArray *part = [(NSArray *)array subarrayWithRange:OXRange(range)];
        id *sorted = [[NSMutableData dataWithLength:range.length * sizeof(id)] mutableBytes];
        [part getObjects:sorted];
        qsort_r(sorted, range.length, sizeof(id), compareSlots, &order);
        for (CFIndex i = 0; i < range.length; i++)
            [(NSMutableArray *)array replaceObjectAtIndex:range.location + i withObject:sorted[i]];
    }
}
