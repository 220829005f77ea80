// An array of weak objects. Base 1.28 never zeroes one, and 1.31 moves weak variables with realloc.
#include "reference.h"

@interface OXWeakPointerArray : NSPointerArray
@end

@implementation OXWeakPointerArray {
    NSPointerFunctions *functions;
    NSMutableArray *references;
}

// An array never hashes its elements, and they may not be ready for that.
static OXReference *referenceTo(void *pointer) {
    return [OXReference referenceTo:pointer
                            options:NSPointerFunctionsWeakMemory | NSPointerFunctionsObjectPointerPersonality];
}

- (id)initWithPointerFunctions:(NSPointerFunctions *)given {
    functions = [given retain];
    references = [NSMutableArray new];
    return self;
}

- (void)dealloc {
    [functions release];
    [references release];
    [super dealloc];
}

- (id)copyWithZone:(NSZone *)zone {
    OXWeakPointerArray *copy = [[OXWeakPointerArray alloc] initWithPointerFunctions:functions];
    [copy->references setArray:references];
    return copy;
}

- (NSPointerFunctions *)pointerFunctions {
    return [[functions copy] autorelease];
}

- (NSUInteger)count {
    return references.count;
}

- (NSUInteger)hash {
    return references.count;
}

- (void)setCount:(NSUInteger)count {
    while (references.count > count)
        [references removeLastObject];
    while (references.count < count)
        [self addPointer:NULL];
}

- (void *)pointerAtIndex:(NSUInteger)index {
    return [(OXReference *)[references objectAtIndex:index] object];
}

- (void)insertPointer:(void *)pointer atIndex:(NSUInteger)index {
    [references insertObject:referenceTo(pointer) atIndex:index];
}

- (void)removePointerAtIndex:(NSUInteger)index {
    [references removeObjectAtIndex:index];
}

- (void)replacePointerAtIndex:(NSUInteger)index withPointer:(void *)pointer {
    [references replaceObjectAtIndex:index withObject:referenceTo(pointer)];
}

- (void)compact {
    for (NSUInteger index = references.count; index-- > 0;) {
        if (![self pointerAtIndex:index])
            [references removeObjectAtIndex:index];
    }
}

- (NSArray *)allObjects {
    NSMutableArray *objects = [NSMutableArray array];
    for (OXReference *reference in references) {
        id object = reference.object;
        if (object)
            [objects addObject:object];
    }
    return objects;
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id *)buffer
                                    count:(NSUInteger)room {
    state->mutationsPtr = state->extra;
    state->itemsPtr = buffer;
    if (state->state >= references.count)
        return 0;
    buffer[0] = [self pointerAtIndex:state->state++];
    return 1;
}

@end

OX_WRAP("NSConcretePointerArray", "-initWithPointerFunctions:", id, initArray, NSPointerFunctions *functions) {
    if (!OXIsWeak(OXOptionsOf(functions)))
        return initArrayOriginal(self, _cmd, functions);
    [self release];
    return [[OXWeakPointerArray alloc] initWithPointerFunctions:functions];
}
