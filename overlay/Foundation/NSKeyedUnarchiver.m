// Secure decoding. Base takes a set of classes, and then decodes whatever the archive names.
#ifdef OXOBJC_ABI_APPLE
#include "../support.h"
#include "errors.h"

static char allowedKey, policyKey, errorKey;

static void keep(id coder, void *key, id value) {
    objc_setAssociatedObject(coder, key, value, OBJC_ASSOCIATION_RETAIN);
}

static NSError *errorFrom(NSException *exception) {
    NSError *error = exception.userInfo[NSUnderlyingErrorKey];
    if (!error)
        OXFail(&error, NSCoderReadCorruptError, @{NSDebugDescriptionErrorKey : exception.reason ?: exception.name});
    return error;
}

static void requireAllowed(NSCoder *coder, Class cls) {
    if (![cls respondsToSelector:@selector(supportsSecureCoding)] || ![cls supportsSecureCoding])
        [NSException raise:NSInvalidUnarchiveOperationException format:@"%@ does not adopt NSSecureCoding", cls];
    for (Class allowed in coder.allowedClasses)
        if ([cls isSubclassOfClass:allowed])
            return;
    [NSException raise:NSInvalidUnarchiveOperationException
                format:@"the archive has a %@, and the classes allowed there are %@", cls, coder.allowedClasses];
}

// Base asks this just before it allocates an object.
OX_WRAP("NSKeyedUnarchiver", "-classForClassName:", Class, classFor, NSString *name) {
    Class cls = classForOriginal(self, _cmd, name);
    if (![self requiresSecureCoding] || ![self allowedClasses])
        return cls;
    cls = cls ?: [[self class] classForClassName:name] ?: NSClassFromString(name);
    if (!cls)
        [NSException raise:NSInvalidUnarchiveOperationException format:@"there is no class %@", name];
    requireAllowed(self, cls);
    return cls;
}

// Base trusts a reference, and after an exception stays inside the object that it was decoding.
OX_WRAP("NSKeyedUnarchiver", "-_decodeObject:", id, decodeAt, unsigned index) {
    if (index >= [*(NSArray **)OXIvar(self, "_objects") count])
        [NSException raise:NSInvalidUnarchiveOperationException format:@"the archive has no object %u", index];
    id *container = OXIvar(self, "_keyMap"), outer = *container;
    @try {
        return decodeAtOriginal(self, _cmd, index);
    } @finally {
        *container = outer;
    }
}

static id decode(NSKeyedUnarchiver *coder, NSSet *classes, NSString *key);

OX_WRAP("NSKeyedUnarchiver", "-decodeObjectForKey:", id, decodeKey, NSString *key) {
    BOOL isPlain = ![self requiresSecureCoding] && [self decodingFailurePolicy] == NSDecodingFailurePolicyRaiseException;
    return isPlain ? decodeKeyOriginal(self, _cmd, key) : decode(self, nil, key);
}

// With no classes, those of the enclosing object go on applying.
static id decode(NSKeyedUnarchiver *coder, NSSet *classes, NSString *key) {
    if (coder.error)
        return nil;
    NSSet *outer = [[coder.allowedClasses retain] autorelease];
    keep(coder, &allowedKey, classes ?: outer ?: [NSSet set]);
    @try {
        id object = decodeKeyOriginal(coder, @selector(decodeObjectForKey:), key);
        // A bare string or number, or an object that was decoded before, has not been checked.
        if (object && classes)
            requireAllowed(coder, [object classForCoder]);
        return coder.error ? nil : object;
    } @catch (NSException *exception) {
        if (coder.decodingFailurePolicy == NSDecodingFailurePolicyRaiseException)
            @throw;
        [coder failWithError:errorFrom(exception)];
        return nil;
    } @finally {
        keep(coder, &allowedKey, outer);
    }
}

static id decodeRoot(Class unarchiverClass, NSSet *classes, NSData *data, NSError **error) {
    NSKeyedUnarchiver *coder = [[[unarchiverClass alloc] initForReadingFromData:data error:error] autorelease];
    NSError *failure = nil;
    id root = [coder decodeTopLevelObjectOfClasses:classes forKey:NSKeyedArchiveRootObjectKey error:&failure];
    [coder finishDecoding];
    if (failure && error)
        *error = failure;
    else if (coder && !root)
        OXFail(error, NSCoderValueNotFoundError, nil);
    return [[root retain] autorelease];
}

static id decodeContainer(Class unarchiverClass, Class container, NSSet *classes, NSData *data, NSError **error) {
    id root = decodeRoot(unarchiverClass, [classes setByAddingObject:container], data, error);
    return !root || [root isKindOfClass:container] ? root : OXNil(OXFail(error, NSCoderReadCorruptError, nil));
}

@implementation NSCoder (OXSecureCoding)

- (NSSet<Class> *)allowedClasses {
    return objc_getAssociatedObject(self, &allowedKey);
}

- (NSDecodingFailurePolicy)decodingFailurePolicy {
    return [objc_getAssociatedObject(self, &policyKey) integerValue];
}

- (NSError *)error {
    return objc_getAssociatedObject(self, &errorKey);
}

- (void)failWithError:(NSError *)error {
    if (self.decodingFailurePolicy == NSDecodingFailurePolicyRaiseException)
        @throw [NSException exceptionWithName:NSInvalidUnarchiveOperationException
                                       reason:error.localizedDescription
                                     userInfo:@{NSUnderlyingErrorKey : error}];
    keep(self, &errorKey, self.error ?: error);
}

- (id)decodeTopLevelObjectForKey:(NSString *)key error:(NSError **)error {
    return [self decodeTopLevelObjectOfClasses:nil forKey:key error:error];
}

- (id)decodeTopLevelObjectOfClass:(Class)cls forKey:(NSString *)key error:(NSError **)error {
    return [self decodeTopLevelObjectOfClasses:[NSSet setWithObject:cls] forKey:key error:error];
}

- (id)decodeTopLevelObjectOfClasses:(NSSet<Class> *)classes forKey:(NSString *)key error:(NSError **)error {
    id object = nil;
    NSError *failure;
    @try {
        object = [self decodeObjectOfClasses:classes forKey:key];
        failure = [[self.error retain] autorelease];
    } @catch (NSException *exception) {
        failure = errorFrom(exception);
    }
    keep(self, &errorKey, nil);
    if (failure && error)
        *error = failure;
    return object;
}

- (id)decodePropertyListForKey:(NSString *)key {
    NSArray *classes = @[ NSArray.class, NSData.class, NSDate.class, NSDictionary.class, NSNumber.class, NSString.class ];
    return [self decodeObjectOfClasses:[NSSet setWithArray:classes] forKey:key];
}

@end

@implementation NSKeyedUnarchiver (OXSecureCoding)
@dynamic decodingFailurePolicy;

+ (id)unarchivedObjectOfClasses:(NSSet *)classes fromData:(NSData *)data error:(NSError **)error {
    return decodeRoot(self, classes, data, error);
}

+ (NSArray *)unarchivedArrayOfObjectsOfClasses:(NSSet *)classes fromData:(NSData *)data error:(NSError **)error {
    return decodeContainer(self, [NSArray class], classes, data, error);
}

+ (NSDictionary *)unarchivedDictionaryWithKeysOfClasses:(NSSet *)keyClasses objectsOfClasses:(NSSet *)classes
                                               fromData:(NSData *)data error:(NSError **)error {
    return decodeContainer(self, [NSDictionary class], [classes setByAddingObjectsFromSet:keyClasses], data, error);
}

- (instancetype)initForReadingFromData:(NSData *)data error:(NSError **)error {
    @try {
        self = [self initForReadingWithData:data];
    } @catch (NSException *exception) {
        [self release];
        self = nil;
    }
    if (!self || ![*(id *)OXIvar(self, "_objects") isKindOfClass:[NSArray class]]) {
        [self release];
        return OXNil(OXFail(error, NSCoderReadCorruptError, @{NSDebugDescriptionErrorKey : @"this is not a keyed archive"}));
    }
    self.requiresSecureCoding = YES;
    self.decodingFailurePolicy = NSDecodingFailurePolicySetErrorAndReturn;
    return self;
}

- (void)setDecodingFailurePolicy:(NSDecodingFailurePolicy)policy {
    keep(self, &policyKey, @(policy));
}

- (id)decodeObjectOfClasses:(NSSet *)classes forKey:(NSString *)key {
    return self.requiresSecureCoding ? decode(self, classes, key) : [self decodeObjectForKey:key];
}

@end

#endif
