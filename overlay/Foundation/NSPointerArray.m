// An array of objects. Base retains strong ones too often and loses some when it compacts. It never
// zeroes weak ones in 1.28, and moves them with realloc in 1.31.
#include "reference.h"

@interface OXObjectPointerArray : NSPointerArray
@end

@implementation OXObjectPointerArray {
    NSPointerFunctions *functions;
    NSMutableArray *references;
    unsigned long changes;
}

// An array never hashes its elements, and they may not be ready for that.
- (OXReference *)referenceTo:(void *)pointer {
    return [OXReference referenceTo:pointer options:OXByAddress(OXOptionsOf(functions))];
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
    OXObjectPointerArray *copy = [[OXObjectPointerArray alloc] initWithPointerFunctions:functions];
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
        [self removePointerAtIndex:references.count - 1];
    while (references.count < count)
        [self addPointer:NULL];
}

- (void *)pointerAtIndex:(NSUInteger)index {
    return [(OXReference *)[references objectAtIndex:index] object];
}

- (void)insertPointer:(void *)pointer atIndex:(NSUInteger)index {
    changes++;
    @autoreleasepool {
        [references insertObject:[self referenceTo:pointer] atIndex:index];
    }
}

- (void)removePointerAtIndex:(NSUInteger)index {
    changes++;
    [references removeObjectAtIndex:index];
}

- (void)replacePointerAtIndex:(NSUInteger)index withPointer:(void *)pointer {
    @autoreleasepool {
        [references replaceObjectAtIndex:index withObject:[self referenceTo:pointer]];
    }
}

- (void)compact {
    for (NSUInteger index = references.count; index-- > 0;) {
        if (![self pointerAtIndex:index])
            [self removePointerAtIndex:index];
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
    state->mutationsPtr = &changes;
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
    return [[OXObjectPointerArray alloc] initWithPointerFunctions:functions];
}

// Functions that come from options alone cannot have been replaced by the caller's own.
OX_WRAP("NSConcretePointerArray", "-initWithOptions:", id, initWithOptions, NSPointerFunctionsOptions options) {
    if (!OXIsForObjects(options))
        return initWithOptionsOriginal(self, _cmd, options);
    [self release];
    return [[OXObjectPointerArray alloc] initWithPointerFunctions:[NSPointerFunctions pointerFunctionsWithOptions:options]];
}
