// Base gives nil for the range of every index, which ends just before NSNotFound.
#include "../support.h"

OX_WRAP("NSIndexSet", "-initWithIndexesInRange:", id, initWithRange, NSRange range) {
    if (NSMaxRange(range) != NSNotFound)
        return initWithRangeOriginal(self, _cmd, range);
    NSMutableIndexSet *indexes = [NSMutableIndexSet indexSet];
    [indexes addIndexesInRange:range];
    return [self initWithIndexSet:indexes];
}
