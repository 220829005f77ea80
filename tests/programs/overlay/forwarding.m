// An unhandled message takes Apple's steps, in order and once each, as does _objc_msgForward.
//! needs: foundation|apple-foundation arc
#include "support/raises.h"

@protocol Measuring
@optional
- (NSRect)bounds;
- (long double)weight;
@end

@protocol Sizing <Measuring>
@end

@protocol Debugging
- (NSString *)debugDescription;
@end

static NSMutableString *steps;

@interface Box : NSObject <Sizing>
@end

@implementation Box
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    if (sel_isEqual(selector, @selector(bounds)) && ![steps containsString:@"resolve"])
        [steps appendString:@"resolve "];
    return NO;
}
- (id)forwardingTargetForSelector:(SEL)selector {
    [steps appendString:@"target "];
    return nil;
}
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    [steps appendString:@"signature "];
    return [super methodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    [steps appendString:@"invocation "];
    CHECK(invocation.target == self);
#if ABI_APPLE_FOUNDATION
    CHECK(invocation.selector == NSSelectorFromString(NSStringFromSelector(invocation.selector)));
#endif
    if (sel_isEqual(invocation.selector, @selector(frame)))
        [invocation setReturnValue:&(NSRect){{1, 2}, {3, 4}}];
}
- (void)doesNotRecognizeSelector:(SEL)selector {
    [steps appendString:@"unrecognized "];
    [super doesNotRecognizeSelector:selector];
}
- (NSRect)frame {
    FAIL("the method was replaced");
}
@end

@interface Stand : NSProxy <Sizing>
@end

@implementation Stand
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return nil;
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:@"text"];
}
@end

@interface Shortcut : Stand
@end

@implementation Shortcut
- (id)forwardingTargetForSelector:(SEL)selector {
    return [NSNull null];
}
@end

static NSString *reason_for_unknown(id receiver) {
    NSException *exception = RAISED(((void (*)(id, SEL))objc_msgSend)(receiver, sel_registerName("fly")));
    CHECK([exception.name isEqual:NSInvalidArgumentException]);
    return exception.reason;
}

int main(void) {
    @autoreleasepool {
        Box *box = [Box new];
        steps = [NSMutableString string];
        CHECK(NSEqualRects([box bounds], NSZeroRect));
        CHECK_STRING(steps.UTF8String, "resolve target signature invocation ");
        CHECK([box weight] == 0);
        CHECK([Box instanceMethodSignatureForSelector:@selector(weight)]);

        [steps setString:@""];
        CHECK([reason_for_unknown(box) hasPrefix:@"-[Box fly]: unrecognized selector sent to instance 0x"]);
        CHECK_STRING(steps.UTF8String, "target signature unrecognized ");
        CHECK([reason_for_unknown([Box class]) hasPrefix:@"+[Box fly]: unrecognized selector sent to class 0x"]);
        CHECK([reason_for_unknown([Stand alloc]) hasPrefix:@"-[Stand fly]: unrecognized selector"]);

        method_setImplementation(class_getInstanceMethod([Box class], @selector(frame)), (IMP)_objc_msgForward);
        CHECK(NSEqualRects([box frame], NSMakeRect(1, 2, 3, 4)));

        id proxy = [Stand alloc];
        CHECK([proxy isKindOfClass:[NSString class]] && ![proxy isMemberOfClass:[Stand class]]);
        CHECK([proxy respondsToSelector:@selector(length)] && [proxy conformsToProtocol:@protocol(NSCopying)]);
        CHECK([[Shortcut alloc] isKindOfClass:[NSNull class]]);
        CHECK([[proxy debugDescription] isEqual:[proxy description]]);
        CHECK([[(id)box debugDescription] isEqual:[box description]]);

        Class stand = [Stand class];
        CHECK([stand isSubclassOfClass:[NSProxy class]] && ![stand isSubclassOfClass:[NSObject class]]);
        CHECK([stand conformsToProtocol:@protocol(Measuring)] && ![stand conformsToProtocol:@protocol(NSCoding)]);
        CHECK([stand instancesRespondToSelector:@selector(hash)] && ![stand instancesRespondToSelector:@selector(bounds)]);
        CHECK([stand instanceMethodSignatureForSelector:@selector(bounds)]);
    }
}
