// The end of Apple's forwarding path. The runtime has asked the resolver and
// -forwardingTargetForSelector: by the time that a message comes here.
#include "invocation.h"

void OXRaiseUnrecognized(id receiver, SEL selector) {
    BOOL isClass = object_isClass(receiver);
    NSString *reason = [NSString stringWithFormat:@"%c[%s %s]: unrecognized selector sent to %s %p",
                                                  isClass ? '+' : '-', object_getClassName(receiver),
                                                  sel_getName(selector), isClass ? "class" : "instance", receiver];
    [[NSException exceptionWithName:NSInvalidArgumentException reason:reason userInfo:nil] raise];
    abort();
}

static BOOL defines(id object, SEL selector) {
    return class_respondsToSelector(object_getClass(object), selector);
}

// Only a call site shows `oneway`, `out` and the like to a proxy that has no protocol.
static BOOL hasQualifiers(NSMethodSignature *signature) {
    for (NSUInteger place = 0; signature && place <= signature.numberOfArguments; place++) {
        if (signature.methodInfo[place].qualifiers & ~_F_CONST)
            return YES;
    }
    return NO;
}

// The GNU ABIs' selectors have types, so their code may forward without giving a signature.
static NSMethodSignature *signatureFor(id receiver, SEL selector) {
    const char *types = GSTypesFromSelector(selector);
    NSMethodSignature *sent = types ? [NSMethodSignature signatureWithObjCTypes:types] : nil;
    if (hasQualifiers(sent) || !defines(receiver, @selector(methodSignatureForSelector:)))
        return sent;
    return [receiver methodSignatureForSelector:selector] ?: sent;
}

static void forward(id receiver, SEL selector, oxobjc_message_t message) {
    NSMethodSignature *signature = signatureFor(receiver, selector);
    if (signature.numberOfArguments < 2 || !defines(receiver, @selector(forwardInvocation:))) {
        if (defines(receiver, @selector(doesNotRecognizeSelector:)))
            [receiver doesNotRecognizeSelector:selector];
        OXRaiseUnrecognized(receiver, selector);
    }
    // The pool keeps the invocation, which may be what keeps the result.
    OXInvocation *invocation = (OXInvocation *)[NSInvocation invocationWithMethodSignature:signature];
    [invocation takeArgumentsOf:message];
    [receiver forwardInvocation:invocation];
    [invocation answer:message];
}

@implementation NSInvocation (OXForwarding)

+ (void)load {
    oxobjc_setMessageHandler(forward);
#ifndef OXOBJC_ABI_APPLE
    // The runtime would offer a message to Base's hook first.
    __objc_msg_forward2 = NULL;
#endif
}

@end
