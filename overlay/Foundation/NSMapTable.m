// A table with weak keys or values. Base 1.28 never zeroes them, and a for-in loop over one
// that has lost an entry may never end on 1.31.
#include "reference.h"

@interface OXWeakMapTable : NSMapTable
@end

@implementation OXWeakMapTable {
    NSPointerFunctions *keyFunctions, *valueFunctions;
    NSPointerFunctionsOptions keyOptions;
    // From a reference to a reference.
    NSMutableDictionary *entries;
    NSUInteger countAtLastSweep;
    unsigned long changes;
}

- (id)initWithKeyPointerFunctions:(NSPointerFunctions *)forKeys
            valuePointerFunctions:(NSPointerFunctions *)forValues
                         capacity:(NSUInteger)capacity {
    keyFunctions = [forKeys retain];
    valueFunctions = [forValues retain];
    keyOptions = OXOptionsOf(forKeys);
    entries = [NSMutableDictionary new];
    return self;
}

- (void)dealloc {
    [keyFunctions release];
    [valueFunctions release];
    [entries release];
    [super dealloc];
}

- (id)copyWithZone:(NSZone *)zone {
    OXWeakMapTable *copy = [[OXWeakMapTable alloc] initWithKeyPointerFunctions:keyFunctions
                                                         valuePointerFunctions:valueFunctions
                                                                      capacity:0];
    [copy->entries setDictionary:entries];
    return copy;
}

- (NSPointerFunctions *)keyPointerFunctions {
    return [[keyFunctions copy] autorelease];
}

- (NSPointerFunctions *)valuePointerFunctions {
    return [[valueFunctions copy] autorelease];
}

// Drops the entries that have lost a key or a value. The arrays get the others, and may be nil.
- (void)sweepInto:(NSMutableArray *)keys and:(NSMutableArray *)values {
    @autoreleasepool {
        for (OXReference *reference in entries.allKeys) {
            id key = reference.object, value = [(OXReference *)[entries objectForKey:reference] object];
            if (key && value) {
                [keys addObject:key];
                [values addObject:value];
            } else {
                [entries removeObjectForKey:reference];
            }
        }
    }
    countAtLastSweep = entries.count;
}

- (NSUInteger)count {
    [self sweepInto:nil and:nil];
    return entries.count;
}

- (id)objectForKey:(id)key {
    return [(OXReference *)[entries objectForKey:[OXReference probeFor:key options:keyOptions]] object];
}

- (void)setObject:(id)value forKey:(id)key {
    if (!key || !value)
        return [self removeObjectForKey:key];
    changes++;
    if (entries.count > 2 * countAtLastSweep)
        [self sweepInto:nil and:nil];
    @autoreleasepool {
        [entries setObject:[OXReference referenceTo:value options:OXByAddress(OXOptionsOf(valueFunctions))]
                    forKey:[OXReference referenceTo:key options:keyOptions]];
    }
}

- (void)removeObjectForKey:(id)key {
    changes++;
    @autoreleasepool {
        [entries removeObjectForKey:[OXReference probeFor:key options:keyOptions]];
    }
}

- (void)removeAllObjects {
    changes++;
    [entries removeAllObjects];
}

- (NSArray *)livingKeys {
    NSMutableArray *keys = [NSMutableArray array];
    [self sweepInto:keys and:nil];
    return keys;
}

- (NSEnumerator *)keyEnumerator {
    return self.livingKeys.objectEnumerator;
}

- (NSEnumerator *)objectEnumerator {
    NSMutableArray *values = [NSMutableArray array];
    [self sweepInto:nil and:values];
    return values.objectEnumerator;
}

// The whole loop is one batch, which the pool keeps.
- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id *)buffer
                                    count:(NSUInteger)room {
    if (state->state++)
        return 0;
    NSArray *keys = self.livingKeys;
    state->mutationsPtr = &changes;
    state->itemsPtr = [[NSMutableData dataWithLength:keys.count * sizeof(id)] mutableBytes];
    [keys getObjects:state->itemsPtr];
    return keys.count;
}

@end

OX_WRAP("NSConcreteMapTable", "-initWithKeyPointerFunctions:valuePointerFunctions:capacity:", id, initTable,
        NSPointerFunctions *forKeys, NSPointerFunctions *forValues, NSUInteger capacity) {
    NSPointerFunctionsOptions keys = OXOptionsOf(forKeys), values = OXOptionsOf(forValues);
    self = initTableOriginal(self, _cmd, forKeys, forValues, capacity);
    if (!(OXIsWeak(keys) || OXIsWeak(values)) || !OXIsForObjects(keys) || !OXIsForObjects(values))
        return self;
    [self release];
    return [[OXWeakMapTable alloc] initWithKeyPointerFunctions:forKeys valuePointerFunctions:forValues capacity:0];
}
