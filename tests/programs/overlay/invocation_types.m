// A forwarded message of any type becomes an invocation, which calls a method and returns its result.
//! needs: foundation|apple-foundation arc
#include "support/raises.h"

#include "support/echoes.h"

@interface Relay : NSProxy
@end

@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [Echo instanceMethodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:[Echo new]];
}
@end

int main(void) {
    @autoreleasepool {
        Echo *relay = (Echo *)[Relay alloc];
        EACH_TYPE(CHECK_ECHO)

        NSMethodSignature *signature = [NSMethodSignature signatureWithObjCTypes:"D@?@\"NSDate<NSCopying>\"@?<v@?i>rt"];
        CHECK_EQUAL(signature.numberOfArguments, 4);
        CHECK_EQUAL(signature.methodReturnLength, sizeof(long double));
        CHECK_STRING([signature getArgumentTypeAtIndex:1], "@\"NSDate<NSCopying>\"");
        CHECK_STRING([signature getArgumentTypeAtIndex:2], "@?<v@?i>");
        CHECK_STRING([signature getArgumentTypeAtIndex:3], "rt");
        CHECK(RAISED([NSMethodSignature signatureWithObjCTypes:"v@:{Opaque}"]));
    }
}
