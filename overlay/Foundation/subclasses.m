// On a Mac, a subclass of a collection needs only the primitive methods. Base also leaves these to it.
#include "../support.h"

// The pool keeps the enumerator for the length of the loop.
static NSUInteger enumerate(id collection, SEL makeEnumerator, NSFastEnumerationState *state, id *buffer, NSUInteger room) {
    if (!state->state) {
        state->state = (unsigned long)[[[collection performSelector:makeEnumerator] retain] autorelease];
        state->mutationsPtr = &state->extra[0];
    }
    state->itemsPtr = buffer;
    return room && (buffer[0] = [(NSEnumerator *)state->state nextObject]);
}

@implementation NSDictionary (OXSubclasses)

- (NSEnumerator *)objectEnumerator {
    NSMutableArray *objects = [NSMutableArray arrayWithCapacity:self.count];
    NSEnumerator *keys = self.keyEnumerator;
    for (id key; (key = keys.nextObject);)
        [objects addObject:[self objectForKey:key]];
    return objects.objectEnumerator;
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id *)buffer count:(NSUInteger)room {
    return enumerate(self, @selector(keyEnumerator), state, buffer, room);
}

@end

// Given no entries, Base would skip the initializer that a subclass overrides.
OX_WRAP("NSDictionary", "-initWithDictionary:copyItems:", id, initCopy, NSDictionary *other, BOOL copies) {
    return other.count ? initCopyOriginal(self, _cmd, other, copies) : [self initWithObjects:NULL forKeys:NULL count:0];
}

@implementation NSSet (OXSubclasses)

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id *)buffer count:(NSUInteger)room {
    return enumerate(self, @selector(objectEnumerator), state, buffer, room);
}

@end

@implementation NSMutableSet (OXSubclasses)

// Base adds them from the last, which shows in a subclass that keeps their order.
- (instancetype)initWithObjects:(const id[])objects count:(NSUInteger)count {
    self = [self initWithCapacity:count];
    for (NSUInteger index = 0; index < count; index++)
        [self addObject:objects[index]];
    return self;
}

- (void)intersectSet:(NSSet *)other {
    for (id object in self.allObjects) {
        if (![other containsObject:object])
            [self removeObject:object];
    }
}

- (void)removeAllObjects {
    for (id object in self.allObjects)
        [self removeObject:object];
}

@end

@implementation NSOrderedSet (OXSubclasses)

// This is what -init calls.
- (instancetype)initWithObjects:(const id[])objects count:(NSUInteger)count {
    for (NSUInteger index = 0; index < count; index++)
        [(NSMutableOrderedSet *)self addObject:objects[index]];
    return self;
}

- (NSEnumerator *)objectEnumerator {
    NSMutableArray *objects = [NSMutableArray arrayWithCapacity:self.count];
    for (NSUInteger index = 0; index < self.count; index++)
        [objects addObject:[self objectAtIndex:index]];
    return objects.objectEnumerator;
}

- (NSEnumerator *)reverseObjectEnumerator {
    return self.objectEnumerator.allObjects.reverseObjectEnumerator;
}

@end

@implementation NSEnumerator (OXSubclasses)

// Base reads ahead, but the loop's body may change what comes next.
- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id *)buffer count:(NSUInteger)room {
    state->itemsPtr = buffer;
    state->mutationsPtr = &state->extra[0];
    return room && (buffer[0] = self.nextObject);
}

@end
