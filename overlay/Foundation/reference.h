// One element of a collection that may be weak.
#pragma once

#include "../support.h"

// A number of entries, which the thread that frees an object may lower.
@interface OXTally : NSObject {
  @public
    _Atomic NSUInteger count;
}
@end

// Apart from its subclass because only ARC can declare this ivar.
@interface OXWeakVariable : NSObject
@end

// Holds an object weakly or strongly, or an opaque word, and stands for it as a key. Once an object
// has gone, the reference keeps its hash and is equal only to itself.
@interface OXReference : OXWeakVariable <NSCopying>
+ (instancetype)referenceTo:(id)object options:(NSPointerFunctionsOptions)options;
// The same without an owner's rights, for looking `object` up.
+ (instancetype)probeFor:(id)object options:(NSPointerFunctionsOptions)options;
- (id)object;
- (BOOL)hasGone;
// Gives NO if its object has gone. Otherwise the object stays until the pool is drained.
- (BOOL)read:(id *)object;
// Makes this, the value of `key`, one of the tally's until it or either object goes.
- (void)countIn:(OXTally *)tally withKey:(OXReference *)key;
@end

static inline BOOL OXIsWeak(NSPointerFunctionsOptions options) {
    return (options & 0xff) == NSPointerFunctionsWeakMemory;
}

// The same ownership, for an object that is never hashed or compared.
static inline NSPointerFunctionsOptions OXByAddress(NSPointerFunctionsOptions options) {
    return (options & ~0xff00) | NSPointerFunctionsObjectPointerPersonality;
}

// Whether these options describe an object that a reference can hold.
static inline BOOL OXIsForObjects(NSPointerFunctionsOptions options) {
    NSUInteger personality = options & 0xff00;
    return (OXIsWeak(options) || (options & 0xff) == NSPointerFunctionsStrongMemory) &&
           (personality == NSPointerFunctionsObjectPersonality ||
            personality == NSPointerFunctionsObjectPointerPersonality);
}

// Whether they describe a word that is never owned, and is compared as it is.
static inline BOOL OXIsForWords(NSPointerFunctionsOptions options) {
    NSUInteger personality = options & 0xff00;
    return (options & 0xff) == NSPointerFunctionsOpaqueMemory &&
           (personality == NSPointerFunctionsOpaquePersonality || personality == NSPointerFunctionsIntegerPersonality ||
            personality == NSPointerFunctionsObjectPointerPersonality);
}

// The options that the functions were made with, which Base does not publish. nil means strong objects.
OX_HIDDEN NSPointerFunctionsOptions OXOptionsOf(NSPointerFunctions *functions);

// A copy with the same functions, whose options name no kind of memory.
OX_HIDDEN NSPointerFunctions *OXWithOpaqueMemory(NSPointerFunctions *functions);
