#include "reference.h"

#include <stdatomic.h>

// Base's private record.
typedef struct {
    void *functions[6];
    NSPointerFunctionsOptions options;
} Functions;

NSPointerFunctionsOptions OXOptionsOf(NSPointerFunctions *functions) {
    if (!functions)
        return NSPointerFunctionsStrongMemory;
    if (!class_getInstanceVariable(object_getClass(functions), "_x"))
        return NSPointerFunctionsOpaqueMemory;
    return ((Functions *)OXIvar(functions, "_x"))->options;
}

NSPointerFunctions *OXWithOpaqueMemory(NSPointerFunctions *functions) {
    NSPointerFunctions *copy = functions ? [functions copy] : [[NSPointerFunctions alloc] initWithOptions:0];
    Functions *record = OXIvar(copy, "_x");
    record->options = (record->options & ~0xff) | NSPointerFunctionsOpaqueMemory;
    return [copy autorelease];
}

@implementation OXTally
@end

// One entry's share in a tally.
@interface OXShare : NSObject {
  @public
    OXTally *tally;
    atomic_flag isWithdrawn;
}
@end

@implementation OXShare

- (void)withdraw {
    if (!atomic_flag_test_and_set(&isWithdrawn))
        tally->count--;
}

- (void)dealloc {
    [tally release];
    [super dealloc];
}

@end

// Associated with a weak object, so that it goes when that does.
@interface OXMourner : NSObject
@property(nonatomic, retain) OXShare *share;
@end

@implementation OXMourner

- (void)dealloc {
    [_share withdraw];
    [_share release];
    [super dealloc];
}

@end

static Ivar variable;

@implementation OXReference {
    id held;
    NSUInteger hash;
    BOOL isWeak, isOwner, isByAddress, isWord;
    // Only in a value that is counted.
    OXShare *share;
    OXReference *key;
}

+ (void)initialize {
    variable = class_getInstanceVariable([OXWeakVariable class], "variable");
}

+ (instancetype)probeFor:(id)object options:(NSPointerFunctionsOptions)options {
    OXReference *reference = [[self new] autorelease];
    reference->held = object;
    reference->isWord = OXIsForWords(options);
    reference->isByAddress = reference->isWord || (options & 0xff00) == NSPointerFunctionsObjectPointerPersonality;
    // An address varies in its middle bits, and an integer in its lowest.
    reference->hash = reference->isByAddress ? (uintptr_t)object ^ (uintptr_t)object >> 4 : [object hash];
    return reference;
}

+ (instancetype)referenceTo:(id)object options:(NSPointerFunctionsOptions)options {
    OXReference *reference = [self probeFor:object options:options];
    reference->isWeak = OXIsWeak(options);
    reference->isOwner = !reference->isWeak && !reference->isWord;
    if (reference->isWeak)
        object_setIvar(reference, variable, object);
    else if (reference->isOwner)
        reference->held = options & NSPointerFunctionsCopyIn ? [object copy] : [object retain];
    return reference;
}

- (id)object {
    return isWeak ? object_getIvar(self, variable) : held;
}

- (BOOL)hasGone {
    return isWeak && !self.object;
}

- (BOOL)read:(id *)object {
    *object = isOwner ? [[held retain] autorelease] : self.object;
    return *object || isWord;
}

- (void)setMourned:(BOOL)isMourned by:(OXShare *)owner {
    id object = isWeak ? self.object : nil;
    if (object) {
        OXMourner *mourner = isMourned ? [OXMourner new] : nil;
        mourner.share = owner;
        objc_setAssociatedObject(object, self, mourner, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        [mourner release];
    } else if (isWeak) {
        [owner withdraw];
    }
}

- (void)countIn:(OXTally *)tally withKey:(OXReference *)itsKey {
    key = [itsKey retain];
    share = [OXShare new];
    share->tally = [tally retain];
    tally->count++;
    [self setMourned:YES by:share];
    [key setMourned:YES by:share];
}

- (NSUInteger)hash {
    return hash;
}

- (BOOL)isEqual:(OXReference *)other {
    if (other == self || other->hash != hash)
        return other == self;
    id mine = self.object, theirs = other.object;
    return (isWord || (mine && theirs)) && (mine == theirs || (!isByAddress && [mine isEqual:theirs]));
}

- (id)copyWithZone:(NSZone *)zone {
    return [self retain];
}

- (void)dealloc {
    if (share) {
        [share withdraw];
        @autoreleasepool {
            [self setMourned:NO by:share];
            [key setMourned:NO by:share];
        }
        [share release];
        [key release];
    }
    if (isOwner)
        [held release];
    [super dealloc];
}

@end
