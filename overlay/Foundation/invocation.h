// What NSInvocation, NSMethodSignature and forwarding know of one another.
#pragma once

#include "../support.h"

#include <objc/encoding.h>
#include <objc/oxobjc-calls.h>

// Base's private description of a result or an argument.
typedef struct {
    int offset;
    unsigned size;
    const char *type, *qualifiedType;
    unsigned alignment, qualifiers;
    BOOL isInRegister;
} OXArgument;

@interface NSMethodSignature (BasePrivate)
- (const char *)methodType;
// The result, and then each argument.
- (OXArgument *)methodInfo;
@end

@interface OXInvocation : NSInvocation
- (void)takeArgumentsOf:(oxobjc_message_t)message;
- (void)answer:(oxobjc_message_t)message;
@end

OX_HIDDEN __attribute__((noreturn)) void OXRaiseUnrecognized(id receiver, SEL selector);
