// A table with weak keys or values. Base 1.28 never zeroes them, and a for-in loop over one
// that has lost an entry may never end on 1.31.
#include "reference.h"

// A table of more entries than this keeps a tally, once it has been asked for its count.
enum { QUICK_TO_SWEEP = 32 };

// The elements may not be objects, so no array can hold them.
@interface OXWordEnumerator : NSEnumerator {
  @public
    NSData *words;
    NSArray *owners;
    NSUInteger next;
}
@end

@implementation OXWordEnumerator

- (id)nextObject {
    return next < words.length / sizeof(id) ? ((const id *)words.bytes)[next++] : nil;
}

- (void)dealloc {
    [words release];
    [owners release];
    [super dealloc];
}

@end

@interface OXWeakMapTable : NSMapTable
@end

@implementation OXWeakMapTable {
    NSPointerFunctions *keyFunctions, *valueFunctions;
    NSPointerFunctionsOptions keyOptions, valueOptions;
    OXTally *tally;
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
    valueOptions = OXOptionsOf(forValues);
    entries = [NSMutableDictionary new];
    return self;
}

- (void)dealloc {
    [keyFunctions release];
    [valueFunctions release];
    [entries release];
    [tally release];
    [super dealloc];
}

- (id)copyWithZone:(NSZone *)zone {
    OXWeakMapTable *copy = [[OXWeakMapTable alloc] initWithKeyPointerFunctions:keyFunctions
                                                         valuePointerFunctions:valueFunctions
                                                                      capacity:0];
    @autoreleasepool {
        OXWordEnumerator *keys = [self sweepForKeys:YES];
        for (NSUInteger index = 0; index < keys->words.length / sizeof(id); index++) {
            id key = keys.nextObject;
            [copy setObject:[self objectForKey:key] forKey:key];
        }
    }
    return copy;
}

- (NSPointerFunctions *)keyPointerFunctions {
    return [[keyFunctions copy] autorelease];
}

- (NSPointerFunctions *)valuePointerFunctions {
    return [[valueFunctions copy] autorelease];
}

// Drops the entries that have lost a key or a value, and gives one half of the others.
- (OXWordEnumerator *)sweepForKeys:(BOOL)givesKeys {
    NSMutableData *words = [NSMutableData new];
    NSMutableArray *owners = OXIsForWords(givesKeys ? keyOptions : valueOptions) ? nil : [NSMutableArray new];
    @autoreleasepool {
        for (OXReference *reference in entries.allKeys) {
            id key, value;
            if ([reference read:&key] && [(OXReference *)[entries objectForKey:reference] read:&value]) {
                [words appendBytes:givesKeys ? &key : &value length:sizeof(id)];
                [owners addObject:givesKeys ? key : value];
            } else {
                [entries removeObjectForKey:reference];
            }
        }
    }
    countAtLastSweep = entries.count;
    OXWordEnumerator *enumerator = [[OXWordEnumerator new] autorelease];
    enumerator->words = words;
    enumerator->owners = owners;
    return enumerator;
}

// The same, without the cost of collecting what is left.
- (void)sweep {
    @autoreleasepool {
        NSMutableArray *lost = [NSMutableArray array];
        [entries enumerateKeysAndObjectsUsingBlock:^(id key, id value, BOOL *stop) {
            if ([key hasGone] || [value hasGone])
                [lost addObject:key];
        }];
        [entries removeObjectsForKeys:lost];
    }
    countAtLastSweep = entries.count;
}

- (NSUInteger)count {
    if (entries.count <= QUICK_TO_SWEEP) {
        [self sweep];
        return entries.count;
    }
    if (!tally) {
        tally = [OXTally new];
        @autoreleasepool {
            for (OXReference *key in entries)
                [(OXReference *)[entries objectForKey:key] countIn:tally withKey:key];
        }
    }
    return tally->count;
}

- (id)objectForKey:(id)key {
    return [(OXReference *)[entries objectForKey:[OXReference probeFor:key options:keyOptions]] object];
}

- (void)setObject:(id)value forKey:(id)key {
    if ((!key && !OXIsForWords(keyOptions)) || (!value && !OXIsForWords(valueOptions)))
        return [self removeObjectForKey:key];
    changes++;
    if (entries.count > 2 * countAtLastSweep)
        [self sweep];
    @autoreleasepool {
        OXReference *forKey = [OXReference referenceTo:key options:keyOptions];
        OXReference *forValue = [OXReference referenceTo:value options:OXByAddress(valueOptions)];
        if (tally) {
            // The entry must be under the very key that its value watches.
            [entries removeObjectForKey:forKey];
            [forValue countIn:tally withKey:forKey];
        }
        [entries setObject:forValue forKey:forKey];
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

- (NSEnumerator *)keyEnumerator {
    return [self sweepForKeys:YES];
}

- (NSEnumerator *)objectEnumerator {
    return [self sweepForKeys:NO];
}

// The whole loop is one batch, which the pool keeps.
- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id *)buffer
                                    count:(NSUInteger)room {
    if (state->state++)
        return 0;
    NSData *keys = [self sweepForKeys:YES]->words;
    state->mutationsPtr = &changes;
    state->itemsPtr = (id *)keys.bytes;
    return keys.length / sizeof(id);
}

@end

OX_WRAP("NSConcreteMapTable", "-initWithKeyPointerFunctions:valuePointerFunctions:capacity:", id, initTable,
        NSPointerFunctions *forKeys, NSPointerFunctions *forValues, NSUInteger capacity) {
    NSPointerFunctionsOptions keys = OXOptionsOf(forKeys), values = OXOptionsOf(forValues);
    self = initTableOriginal(self, _cmd, forKeys, forValues, capacity);
    BOOL canHold = (OXIsForObjects(keys) || OXIsForWords(keys)) && (OXIsForObjects(values) || OXIsForWords(values));
    if (!(OXIsWeak(keys) || OXIsWeak(values)) || !canHold)
        return self;
    [self release];
    return [[OXWeakMapTable alloc] initWithKeyPointerFunctions:forKeys valuePointerFunctions:forValues capacity:0];
}
