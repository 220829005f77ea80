// Where Base's root class answers otherwise than Apple's.
#include "invocation.h"
#include "roots.h"

@implementation NSObject (OXApple)

- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return OXSignatureIn(object_getClass(self), selector);
}

+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)selector {
    return OXSignatureIn(self, selector);
}

- (void)doesNotRecognizeSelector:(SEL)selector {
    OXRaiseUnrecognized(self, selector);
}

- (NSString *)debugDescription {
    return [self description];
}

#ifdef OXOBJC_ABI_APPLE

// Base expects libobjc2, whose class_conformsToProtocol searches superclasses.
+ (BOOL)conformsToProtocol:(Protocol *)protocol {
    return OXConforms(self, protocol);
}

+ (BOOL)isKindOfClass:(Class)cls {
    return OXInherits(object_getClass(self), cls);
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
