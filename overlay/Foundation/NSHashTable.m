// A table of weak objects. Base 1.28 never zeroes them, and a for-in loop over one
// that has lost an entry may never end on 1.31.
#include "reference.h"

@interface OXWeakHashTable : NSHashTable
@end

@implementation OXWeakHashTable {
    // From each member to itself.
    NSMapTable *members;
}

- (id)initWithPointerFunctions:(NSPointerFunctions *)functions capacity:(NSUInteger)capacity {
    members = [[NSMapTable alloc] initWithKeyPointerFunctions:functions valuePointerFunctions:functions capacity:0];
    return self;
}

- (void)dealloc {
    [members release];
    [super dealloc];
}

- (id)copyWithZone:(NSZone *)zone {
    OXWeakHashTable *copy = [OXWeakHashTable alloc];
    copy->members = [members copy];
    return copy;
}

- (NSPointerFunctions *)pointerFunctions {
    return members.keyPointerFunctions;
}

- (NSUInteger)count {
    return members.count;
}

- (id)member:(id)object {
    return [members objectForKey:object];
}

- (void)addObject:(id)object {
    @autoreleasepool {
        if (![self member:object])
            [members setObject:object forKey:object];
    }
}

- (void)removeObject:(id)object {
    [members removeObjectForKey:object];
}

- (void)removeAllObjects {
    [members removeAllObjects];
}

- (NSEnumerator *)objectEnumerator {
    return members.keyEnumerator;
}

- (NSArray *)allObjects {
    return members.keyEnumerator.allObjects;
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id *)buffer
                                    count:(NSUInteger)room {
    return [members countByEnumeratingWithState:state objects:buffer count:room];
}

@end

OX_WRAP("NSConcreteHashTable", "-initWithPointerFunctions:capacity:", id, initTable,
        NSPointerFunctions *functions, NSUInteger capacity) {
#if GNUSTEP_BASE_MINOR_VERSION < 29
    // This Base retains a member once for the functions and again for strong memory, and releases it once.
    if (OXIsForObjects(OXOptionsOf(functions)) && !OXIsWeak(OXOptionsOf(functions)))
        return initTableOriginal(self, _cmd, OXWithOpaqueMemory(functions), capacity);
#endif
    self = initTableOriginal(self, _cmd, functions, capacity);
    if (!OXIsWeak(OXOptionsOf(functions)) || !OXIsForObjects(OXOptionsOf(functions)))
        return self;
    [self release];
    return [[OXWeakHashTable alloc] initWithPointerFunctions:functions capacity:0];
}
