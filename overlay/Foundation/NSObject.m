// Where Base's root class answers otherwise than Apple's.
#include "invocation.h"

static const char *typesInProtocol(Protocol *protocol, SEL selector, BOOL isInstance) {
    const char *types = protocol_getMethodDescription(protocol, selector, YES, isInstance).types
                            ?: protocol_getMethodDescription(protocol, selector, NO, isInstance).types;
#ifndef OXOBJC_ABI_APPLE
    // The runtime searches what a protocol inherits only if it is not of GCC's ABI.
    Protocol **inherited = protocol_copyProtocolList(protocol, NULL);
    for (Protocol **each = inherited; !types && each && *each; each++)
        types = typesInProtocol(*each, selector, isInstance);
    free(inherited);
#endif
    return types;
}

// An optional method of a protocol has a signature even if the class lacks it, so it can be forwarded.
static NSMethodSignature *signatureIn(Class cls, SEL selector) {
    if (!selector)
        return nil;
    BOOL isInstance = !class_isMetaClass(cls);
    Method method = class_getInstanceMethod(cls, selector);
    const char *types = method ? method_getTypeEncoding(method) : NULL;
    for (; cls && !types; cls = class_getSuperclass(cls)) {
        Protocol **protocols = class_copyProtocolList(cls, NULL);
        for (Protocol **each = protocols; !types && each && *each; each++)
            types = typesInProtocol(*each, selector, isInstance);
        free(protocols);
    }
    return types ? [NSMethodSignature signatureWithObjCTypes:types] : nil;
}

static BOOL inherits(Class cls, Class ancestor) {
    while (cls && cls != ancestor)
        cls = class_getSuperclass(cls);
    return cls != Nil;
}

static BOOL conforms(Class cls, Protocol *protocol) {
    while (cls && !class_conformsToProtocol(cls, protocol))
        cls = class_getSuperclass(cls);
    return cls != Nil;
}

@implementation NSObject (OXApple)

- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return signatureIn(object_getClass(self), selector);
}

+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)selector {
    return signatureIn(self, selector);
}

- (void)doesNotRecognizeSelector:(SEL)selector {
    OXRaiseUnrecognized(self, selector);
}

#ifdef OXOBJC_ABI_APPLE

// Base expects libobjc2, whose class_conformsToProtocol searches superclasses.
+ (BOOL)conformsToProtocol:(Protocol *)protocol {
    return conforms(self, protocol);
}

+ (BOOL)isKindOfClass:(Class)cls {
    return inherits(object_getClass(self), cls);
}

+ (BOOL)isMemberOfClass:(Class)cls {
    return object_getClass(self) == cls;
}

// The runtime asks the resolver, and remembers a refusal. Base would ask it again each time.
- (BOOL)respondsToSelector:(SEL)selector {
    return class_respondsToSelector(object_getClass(self), selector);
}

+ (BOOL)instancesRespondToSelector:(SEL)selector {
    return class_respondsToSelector(self, selector);
}

// Base asks malloc, which has never seen the runtime's objects.
- (NSUInteger)sizeOfInstance {
    return class_getInstanceSize(object_getClass(self));
}

#endif

@end

@implementation NSProxy (OXApple)

+ (BOOL)isSubclassOfClass:(Class)cls {
    return inherits(self, cls);
}

+ (BOOL)conformsToProtocol:(Protocol *)protocol {
    return conforms(self, protocol);
}

+ (BOOL)instancesRespondToSelector:(SEL)selector {
    return class_respondsToSelector(self, selector);
}

+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)selector {
    return signatureIn(self, selector);
}

@end
