// Base removes by indexes that its own removals have moved, and lets go of objects that it has yet to put back.
#include "../support.h"

@implementation NSMutableOrderedSet (OXEdits)

- (NSArray *)oxobjc_objectsAtIndexes:(NSIndexSet *)indexes {
    if (indexes.count && indexes.lastIndex >= self.count)
        [NSException raise:NSRangeException format:@"index %lu is beyond the set's end", (unsigned long)indexes.lastIndex];
    NSMutableArray *objects = [NSMutableArray arrayWithCapacity:indexes.count];
    for (NSUInteger index = indexes.firstIndex; index != NSNotFound; index = [indexes indexGreaterThanIndex:index])
        [objects addObject:[self objectAtIndex:index]];
    return objects;
}

- (void)oxobjc_insertObjects:(NSArray *)objects atIndex:(NSUInteger)index {
    for (id object in objects) {
        if (![self containsObject:object])
            [self insertObject:object atIndex:index++];
    }
}

- (void)removeObjectsAtIndexes:(NSIndexSet *)indexes {
    // It raises before anything is removed.
    [self oxobjc_objectsAtIndexes:indexes];
    for (NSUInteger index = indexes.lastIndex; index != NSNotFound; index = [indexes indexLessThanIndex:index])
        [self removeObjectAtIndex:index];
}

- (void)moveObjectsAtIndexes:(NSIndexSet *)indexes toIndex:(NSUInteger)index {
    NSArray *moved = [self oxobjc_objectsAtIndexes:indexes];
    if (index > self.count - moved.count)
        [NSException raise:NSRangeException format:@"index %lu is beyond the set's end", (unsigned long)index];
    [self removeObjectsAtIndexes:indexes];
    [self oxobjc_insertObjects:moved atIndex:index];
}

- (void)replaceObjectsInRange:(NSRange)range withObjects:(const id[])objects count:(NSUInteger)count {
    NSArray *added = [NSArray arrayWithObjects:objects count:count];
    [self removeObjectsInRange:range];
    [self oxobjc_insertObjects:added atIndex:range.location];
}

- (void)intersectOrderedSet:(NSOrderedSet *)other {
    for (NSUInteger index = self.count; index-- > 0;) {
        if (![other containsObject:[self objectAtIndex:index]])
            [self removeObjectAtIndex:index];
    }
}

- (void)intersectSet:(NSSet *)other {
    [self intersectOrderedSet:(id)other];
}

@end

OX_WRAP("NSMutableOrderedSet", "-exchangeObjectAtIndex:withObjectAtIndex:", void, exchange, NSUInteger first, NSUInteger second) {
    if (MAX(first, second) < [self count]) {
        [[[self objectAtIndex:first] retain] autorelease];
        [[[self objectAtIndex:second] retain] autorelease];
    }
    exchangeOriginal(self, _cmd, first, second);
}

#if GNUSTEP_BASE_MINOR_VERSION <= 28
// This version hashes the object after it has released it.
OX_WRAP("GSMutableOrderedSet", "-removeObjectAtIndex:", void, removeObject, NSUInteger index) {
    id object = [[self objectAtIndex:index] retain];
    removeObjectOriginal(self, _cmd, index);
    [object release];
}
#endif
