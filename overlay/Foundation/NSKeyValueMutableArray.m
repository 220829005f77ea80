// The proxies of -mutableArrayValueForKey:. Base's read an array that their own setter has replaced, begin a
// replacement that they never end, and announce only the last of the indexes that they remove.
#ifdef OXOBJC_ABI_APPLE
#include "../support.h"

static NSArray *currentArray(id self) {
    return [OX_IVAR(id, object) valueForKey:OX_IVAR(id, key)];
}

OX_WRAP("NSKeyValueSlowMutableArray", "-count", NSUInteger, count) {
    return currentArray(self).count;
}

OX_WRAP("NSKeyValueSlowMutableArray", "-objectAtIndex:", id, objectAtIndex, NSUInteger index) {
    return currentArray(self)[index];
}

// Base announces nothing of its own meanwhile.
static void announce(id self, NSKeyValueChange kind, NSIndexSet *indexes, void (^change)(void)) {
    if (!OX_IVAR(BOOL, notifiesObservers))
        return change();
    [OX_IVAR(id, object) willChange:kind valuesAtIndexes:indexes forKey:OX_IVAR(id, key)];
    OX_IVAR(BOOL, notifiesObservers) = NO;
    @try {
        change();
    } @finally {
        OX_IVAR(BOOL, notifiesObservers) = YES;
        [OX_IVAR(id, object) didChange:kind valuesAtIndexes:indexes forKey:OX_IVAR(id, key)];
    }
}

OX_WRAP("NSKeyValueFastMutableArray", "-replaceObjectAtIndex:withObject:", void, replace, NSUInteger index, id object) {
    announce(self, NSKeyValueChangeReplacement, [NSIndexSet indexSetWithIndex:index], ^{
        replaceOriginal(self, _cmd, index, object);
    });
}

OX_WRAP("NSKeyValueIvarMutableArray", "-removeObjectsAtIndexes:", void, removeAtIndexes, NSIndexSet *indexes) {
    if (indexes.count)
        announce(self, NSKeyValueChangeRemoval, indexes, ^{ removeAtIndexesOriginal(self, _cmd, indexes); });
}

#endif
