// Base has a parser of its own, which knows neither long double, nor __int128, nor the class names
// in a block's signature.
#include "invocation.h"

// Base would hand such types to functions that can only end the process.
OX_WRAP("NSMethodSignature", "+signatureWithObjCTypes:", id, makeSignature, const char *types) {
    if (types && !oxobjc_canCall(types))
        [NSException raise:NSInvalidArgumentException
                    format:@"+[NSMethodSignature signatureWithObjCTypes:]: unsupported type encoding '%s'", types];
    return makeSignatureOriginal(self, _cmd, types);
}

static OXArgument *describe(const char *types, NSUInteger count) {
    OXArgument *all = NSZoneCalloc(NSDefaultMallocZone(), 1, count * (sizeof *all + 1) + strlen(types));
    char *text = (char *)(all + count), *rest;
    for (OXArgument *one = all; one < all + count; one++, types = rest) {
        size_t length = objc_skip_typespec(types) - types, alignment;
        one->qualifiedType = memcpy(text, types, length);
        one->type = objc_skip_type_qualifiers(text);
        one->qualifiers = objc_get_type_qualifiers(text);
        one->size = oxobjc_getPassedSize(text, &alignment);
        one->alignment = alignment;
        one->offset = strtol(types + length, &rest, 10);
        text += length + 1;
    }
    return all;
}

@implementation NSMethodSignature (OXParsing)

// Threads share signatures, so the description is published whole.
- (OXArgument *)methodInfo {
    static ptrdiff_t offset;
    if (!__atomic_load_n(&offset, __ATOMIC_RELAXED))
        __atomic_store_n(&offset, (char *)OXIvar(self, "_info") - (char *)self, __ATOMIC_RELAXED);
    OXArgument **kept = (OXArgument **)((char *)self + offset), *known = __atomic_load_n(kept, __ATOMIC_ACQUIRE);
    if (known)
        return known;
    OXArgument *made = describe(self.methodType, self.numberOfArguments + 1);
    if (__atomic_compare_exchange_n(kept, &known, made, NO, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
        return made;
    NSZoneFree(NSDefaultMallocZone(), made);
    return known;
}

// A Mac has no other way to learn which forwarding function a method needs, so libraries look for these words.
- (NSString *)debugDescription {
    return [NSString stringWithFormat:@"%@\n    number of arguments = %lu\n    is special struct return? %s\n    types = %s", self,
                                      (unsigned long)self.numberOfArguments, oxobjc_usesStret(self.methodType) ? "YES" : "NO",
                                      self.methodType];
}

@end
