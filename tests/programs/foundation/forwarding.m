// Base's forwarding gets every kind of argument and result from clang's call sites.
//! needs: foundation arc
#include "support/threads.h"
#include "tracked.h"

@interface Worker : Tracked
@end

@implementation Worker
- (double)scale:(double)value by:(int)factor {
    return value * factor;
}
- (NSRect)inset:(NSRect)rect by:(float)margin {
    return NSInsetRect(rect, margin, margin);
}
- (NSString *)greet:(NSString *)name with:(NSString * (^)(NSString *))decorate times:(long)count {
    return [NSString stringWithFormat:@"%@ x%ld", decorate(name), count];
}
@end

@interface Relay : NSProxy
@property(strong) id target;
@end

@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [self.target methodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:self.target];
}
@end

@interface Redirect : NSObject
@property(strong) id target;
@end

@implementation Redirect
- (id)forwardingTargetForSelector:(SEL)selector {
    return self.target;
}
@end

static void check(Worker *worker) {
    CHECK([worker scale:1.5 by:4] == 6);
    CHECK(NSEqualRects([worker inset:NSMakeRect(0, 0, 10, 20) by:1], NSMakeRect(1, 1, 8, 18)));
    NSString *mark = @"!";
    NSString *greeting = [worker greet:@"ox" with:^(NSString *name) { return [name stringByAppendingString:mark]; } times:2];
    CHECK_STRING(greeting.UTF8String, "ox! x2");
}

int main(void) {
    @autoreleasepool {
        Relay *relay = [Relay alloc];
        relay.target = [Worker new];
        Redirect *redirect = [Redirect new];
        redirect.target = relay.target;
        check((id)relay);
        check((id)redirect);
        on_threads(3, ^{
            for (int i = 0; i < 50; i++)
                check((id)relay);
        });
    }
    CHECK_EQUAL(living(), 0);
}
