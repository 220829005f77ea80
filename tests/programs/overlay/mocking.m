// What mocking libraries expect of Foundation.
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

static void values(void) {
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
        values();
        names();
        notifications();
    }
    CHECK_EQUAL(living(), 0);
}
