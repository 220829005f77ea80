// What Base's proxy lacks, or asks wrongly.
#include "roots.h"

// A proxy's own signatures may be dummies, which have no room for the argument.
static BOOL askThrough(id proxy, SEL selector, void *argument) {
    if (class_respondsToSelector(object_getClass(proxy), @selector(forwardingTargetForSelector:))) {
        id target = [proxy forwardingTargetForSelector:selector];
        if (target && target != proxy)
            return ((BOOL (*)(id, SEL, void *))objc_msgSend)(target, selector, argument);
    }
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:OXSignatureIn([NSObject class], selector)];
    invocation.target = proxy;
    invocation.selector = selector;
    [invocation setArgument:&argument atIndex:2];
    [proxy forwardInvocation:invocation];
    BOOL answer;
    [invocation getReturnValue:&answer];
    return answer;
}

@implementation NSProxy (OXApple)

- (BOOL)isKindOfClass:(Class)cls {
    return askThrough(self, _cmd, cls);
}

- (BOOL)isMemberOfClass:(Class)cls {
    return askThrough(self, _cmd, cls);
}

- (BOOL)conformsToProtocol:(Protocol *)protocol {
    return askThrough(self, _cmd, protocol);
}

- (BOOL)respondsToSelector:(SEL)selector {
    return selector && (class_respondsToSelector(object_getClass(self), selector) || askThrough(self, _cmd, selector));
}

- (NSString *)debugDescription {
    return [self description];
}

+ (BOOL)isSubclassOfClass:(Class)cls {
    return OXInherits(self, cls);
}

+ (BOOL)conformsToProtocol:(Protocol *)protocol {
    return OXConforms(self, protocol);
}

+ (BOOL)instancesRespondToSelector:(SEL)selector {
    return class_respondsToSelector(self, selector);
}

+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)selector {
    return OXSignatureIn(self, selector);
}

@end
