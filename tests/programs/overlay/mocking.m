// What libraries of mocks and matchers expect of Foundation.
//! needs: apple-foundation blocks
#include "support/raises.h"

static NSString *describe(const char *types) {
    return [[NSMethodSignature signatureWithObjCTypes:types] performSelector:@selector(debugDescription)];
}

static void signatures(void) {
    CHECK([describe("{?=qq}@:") containsString:@"is special struct return? NO"]);
#ifdef __x86_64__
    CHECK([describe("{?=qqq}@:") containsString:@"is special struct return? YES"]);
#endif
}

static void results(void) {
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:[NSMethodSignature signatureWithObjCTypes:"@@:"]];
    [invocation setReturnValue:&(void *){(void *)0x1000}];
    id result = [Tracked new];
    [invocation setReturnValue:&result];
    CHECK_EQUAL([result retainCount], 1);
    [invocation retainArguments];
    CHECK_EQUAL([result retainCount], 2);
    [result release];
}

// Forwards a question to a method whose answer is wider than the signature says.
@interface Relay : NSObject
@end

@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [NSMethodSignature signatureWithObjCTypes:"c@:"];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    BOOL overrules = invocation.selector == @selector(boolValue);
    invocation.selector = @selector(wide);
    [invocation invoke];
    if (overrules)
        [invocation setReturnValue:&(BOOL){NO}];
}
- (long)wide {
    return 0x123456789a;
}
@end

static void widths(void) {
    id relay = [[Relay new] autorelease];
    CHECK([relay longValue] == 0x123456789a && ![relay boolValue]);
}

static void values(void) {
    float real;
    [@0.5f getValue:&real];
    CHECK(strcmp([@0.5f objCType], "f") == 0 && real == 0.5f);
    NSOrderedSet *letters = [NSOrderedSet orderedSetWithArray:@[ @"a", @"b", @"c" ]];
    NSOrderedSet *some = [NSOrderedSet orderedSetWithOrderedSet:letters range:NSMakeRange(1, 1) copyItems:YES];
    CHECK(some.count == 1 && [some.firstObject isEqual:@"b"]);

    NSValue *number = [NSValue valueWithBytes:&(int){42} objCType:@encode(int)];
    CHECK([number isEqual:@42] && ![number isEqual:@43] && ![number isEqual:@42.5] && ![number isEqual:@"42"]);
    CHECK_STRING([NSValue valueWithRange:NSMakeRange(2, 4)].description.UTF8String, "NSRange: {2, 4}");
    CHECK_STRING([NSValue valueWithRect:NSMakeRect(1, 2.5, 3, 4)].description.UTF8String, "NSRect: {{1, 2.5}, {3, 4}}");
}

static void names(void) {
    CHECK(![NSObject instancesRespondToSelector:@selector(descriptionWithLocale:)]);
    CHECK_STRING(object_getClassName([NSDate dateWithTimeIntervalSince1970:0]), "__NSTaggedDate");
}

static void notifications(void) {
    NSNotificationCenter *center = [[NSNotificationCenter new] autorelease];
    [center addObserverForName:@"loud" object:nil queue:nil usingBlock:^(NSNotification *it) {
        [center postNotificationName:@"quiet" object:nil];
        [NSException raise:@"Unwanted" format:@"why"];
    }];
    CHECK([RAISED([center postNotificationName:@"loud" object:nil]).name isEqual:@"Unwanted"]);
    CHECK(!RAISED([center postNotificationName:@"quiet" object:nil]));
}

int main(void) {
    @autoreleasepool {
        signatures();
        results();
        widths();
        values();
        names();
        notifications();
    }
    CHECK_EQUAL(living(), 0);
}
