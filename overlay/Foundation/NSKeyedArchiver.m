// Secure archiving. Base gives nil for an archive that must be secure, and has no -encodedData.
#ifdef OXOBJC_ABI_APPLE
#include "../support.h"
#include "errors.h"

NSString *const NSKeyedArchiveRootObjectKey = @"root";

#define DEFINE_SECURE(class)                        \
    @implementation class (OXSupportsSecureCoding)  \
    +(BOOL)supportsSecureCoding { return YES; }     \
    @end
OXOBJC_SECURE_CLASSES(DEFINE_SECURE)

static char finishedKey;

OX_WRAP("NSKeyedArchiver", "-finishEncoding", void, finish) {
    if (objc_getAssociatedObject(self, &finishedKey))
        return;
    objc_setAssociatedObject(self, &finishedKey, @YES, OBJC_ASSOCIATION_RETAIN);
    finishOriginal(self, _cmd);
}

// Base asks this about every object that is not a bare string or number.
OX_WRAP("NSKeyedArchiver", "-classNameForClass:", NSString *, nameFor, Class cls) {
    if ([self requiresSecureCoding] && !([cls respondsToSelector:@selector(supportsSecureCoding)] && [cls supportsSecureCoding]))
        [NSException raise:NSInvalidArchiveOperationException format:@"%@ does not adopt NSSecureCoding", cls];
    return nameForOriginal(self, _cmd, cls);
}

// After an exception Base would stay inside the object that it was encoding, and release it twice.
OX_WRAP("NSKeyedArchiver", "-_encodeObject:conditional:", id, encode, id object, BOOL isConditional) {
    id *container = OXIvar(self, "_enc"), outer = *container;
    @try {
        return encodeOriginal(self, _cmd, object, isConditional);
    } @finally {
        *container = outer;
    }
}

static NSData *archive(Class archiverClass, id root, BOOL isSecure) {
    NSKeyedArchiver *archiver = [[[archiverClass alloc] initRequiringSecureCoding:isSecure] autorelease];
    [archiver encodeObject:root forKey:NSKeyedArchiveRootObjectKey];
    return archiver.encodedData;
}

@implementation NSKeyedArchiver (OXSecureCoding)

+ (NSData *)archivedDataWithRootObject:(id)root {
    return archive(self, root, NO);
}

+ (NSData *)archivedDataWithRootObject:(id)root requiringSecureCoding:(BOOL)isSecure error:(NSError **)error {
    @try {
        return archive(self, root, isSecure);
    } @catch (NSException *exception) {
        return OXNil(OXFail(error, NSCoderInvalidValueError, @{NSDebugDescriptionErrorKey : exception.description}));
    }
}

- (instancetype)init {
    return [self initRequiringSecureCoding:NO];
}

- (instancetype)initRequiringSecureCoding:(BOOL)isSecure {
    self = [self initForWritingWithMutableData:[NSMutableData data]];
    self.requiresSecureCoding = isSecure;
    return self;
}

- (NSData *)encodedData {
    [self finishEncoding];
    return [[*(NSData **)OXIvar(self, "_data") copy] autorelease];
}

@end

#endif
