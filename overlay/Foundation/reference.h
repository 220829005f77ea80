// One element of a collection that may be weak.
#pragma once

#include "../support.h"

// Apart from its subclass because only ARC can declare this ivar.
@interface OXWeakVariable : NSObject
@end

// Holds an object weakly or strongly, and stands for it as a key. Once the object has gone, the
// reference keeps its hash and is equal only to itself.
@interface OXReference : OXWeakVariable <NSCopying>
+ (instancetype)referenceTo:(id)object options:(NSPointerFunctionsOptions)options;
// The same without an owner's rights, for looking `object` up.
+ (instancetype)probeFor:(id)object options:(NSPointerFunctionsOptions)options;
- (id)object;
@end

static inline BOOL OXIsWeak(NSPointerFunctionsOptions options) {
    return (options & 0xff) == NSPointerFunctionsWeakMemory;
}

// The same ownership, for an object that is never hashed or compared.
static inline NSPointerFunctionsOptions OXByAddress(NSPointerFunctionsOptions options) {
    return (options & ~0xff00) | NSPointerFunctionsObjectPointerPersonality;
}

// Whether a reference can hold what these options describe.
static inline BOOL OXIsForObjects(NSPointerFunctionsOptions options) {
    NSUInteger personality = options & 0xff00;
    return (OXIsWeak(options) || (options & 0xff) == NSPointerFunctionsStrongMemory) &&
           (personality == NSPointerFunctionsObjectPersonality ||
            personality == NSPointerFunctionsObjectPointerPersonality);
}

// The options that the functions were made with, which Base does not publish. nil means strong objects.
OX_HIDDEN NSPointerFunctionsOptions OXOptionsOf(NSPointerFunctions *functions);
