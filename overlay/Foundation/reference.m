#include "reference.h"

NSPointerFunctionsOptions OXOptionsOf(NSPointerFunctions *functions) {
    if (!functions)
        return NSPointerFunctionsStrongMemory;
    if (!class_getInstanceVariable(object_getClass(functions), "_x"))
        return NSPointerFunctionsOpaqueMemory;
    struct {
        void *functions[6];
        NSPointerFunctionsOptions options;
    } *state = OXIvar(functions, "_x");
    return state->options;
}

static Ivar variable;

@implementation OXReference {
    id held;
    NSUInteger hash;
    BOOL isWeak, isOwner, isByAddress;
}

+ (void)initialize {
    variable = class_getInstanceVariable([OXWeakVariable class], "variable");
}

+ (instancetype)probeFor:(id)object options:(NSPointerFunctionsOptions)options {
    OXReference *reference = [[self new] autorelease];
    reference->held = object;
    reference->isByAddress = (options & 0xff00) == NSPointerFunctionsObjectPointerPersonality;
    reference->hash = reference->isByAddress ? (uintptr_t)object >> 4 : [object hash];
    return reference;
}

+ (instancetype)referenceTo:(id)object options:(NSPointerFunctionsOptions)options {
    OXReference *reference = [self probeFor:object options:options];
    reference->isWeak = OXIsWeak(options);
    reference->isOwner = !reference->isWeak;
    if (reference->isWeak)
        object_setIvar(reference, variable, object);
    else
        reference->held = options & NSPointerFunctionsCopyIn ? [object copy] : [object retain];
    return reference;
}

- (id)object {
    return isWeak ? object_getIvar(self, variable) : held;
}

- (NSUInteger)hash {
    return hash;
}

- (BOOL)isEqual:(OXReference *)other {
    if (other == self || other->hash != hash)
        return other == self;
    id mine = self.object, theirs = other.object;
    return mine && theirs && (mine == theirs || (!isByAddress && [mine isEqual:theirs]));
}

- (id)copyWithZone:(NSZone *)zone {
    return [self retain];
}

- (void)dealloc {
    if (isOwner)
        [held release];
    [super dealloc];
}

@end
