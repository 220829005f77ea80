#include "roots.h"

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
NSMethodSignature *OXSignatureIn(Class cls, SEL selector) {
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

BOOL OXInherits(Class cls, Class ancestor) {
    while (cls && cls != ancestor)
        cls = class_getSuperclass(cls);
    return cls != Nil;
}

BOOL OXConforms(Class cls, Protocol *protocol) {
    while (cls && !class_conformsToProtocol(cls, protocol))
        cls = class_getSuperclass(cls);
    return cls != Nil;
}
