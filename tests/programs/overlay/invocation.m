// What an invocation owns, and how it calls blocks, nil and methods that throw.
//! needs: foundation|apple-foundation blocks
#include "support/raises.h"

@interface Desk : Tracked
@end

@implementation Desk
- (id)file:(id)paper label:(const char *)label then:(int (^)(void))block {
    CHECK_STRING(label, "tax");
    CHECK_EQUAL(block(), 7);
    return paper;
}
- (void)jam {
    [NSException raise:@"Jam" format:@"stuck"];
}
@end

static NSInvocation *invocation_of(id target, SEL selector) {
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:[target methodSignatureForSelector:selector]];
    invocation.target = target;
    invocation.selector = selector;
    return invocation;
}

static void ownership(BOOL retains_first) {
    NSInvocation *invocation;
    @autoreleasepool {
        invocation = [invocation_of([[Desk new] autorelease], @selector(file:label:then:)) retain];
        if (retains_first)
            [invocation retainArguments];
        id paper = [[Tracked new] autorelease], captured = [[Tracked new] autorelease];
        char text[] = "tax", *label = text;
        int (^block)(void) = ^{ return captured ? 7 : 0; };
        [invocation setArgument:&paper atIndex:2];
        [invocation setArgument:&label atIndex:3];
        [invocation setArgument:&block atIndex:4];
        [invocation retainArguments];
        text[0] = 'w';
    }
    CHECK_EQUAL(living(), 3);
    @autoreleasepool {
        id paper, result = @"unset";
        [invocation getReturnValue:&result];
        CHECK(result == nil);
        [invocation invoke];
        [invocation getReturnValue:&result];
        [invocation getArgument:&paper atIndex:2];
        CHECK(result == paper);
        [invocation invokeWithTarget:nil];
        [invocation getArgument:&result atIndex:-1];
        CHECK(result == nil);
        CHECK(RAISED([invocation getArgument:&result atIndex:5]));
        [invocation release];
    }
    CHECK_EQUAL(living(), 0);
}

static void call_block(id block, const char *types, void *argument, void *result) {
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:[NSMethodSignature signatureWithObjCTypes:types]];
    if (argument)
        [invocation setArgument:argument atIndex:1];
    [invocation invokeWithTarget:block];
    [invocation getReturnValue:result];
}

static void blocks(int four) {
    int number;
    call_block(^{ return four; }, "i@?", NULL, &number);
    CHECK_EQUAL(number, 4);
    call_block(^(SEL selector) { return (int)strlen(sel_getName(selector)); }, "i@?:", &(SEL){@selector(jam)}, &number);
    CHECK_EQUAL(number, 3);
    NSRect rect;
    call_block(^(double side) { return NSMakeRect(0, four, side, side); }, "{R={P=dd}{S=dd}}@?d", &(double){2.5}, &rect);
    CHECK(NSEqualRects(rect, NSMakeRect(0, 4, 2.5, 2.5)));
}

static void archives(void) {
    NSInvocation *invocation = invocation_of(@"sea", @selector(stringByAppendingString:));
    [invocation setArgument:&(id){@"side"} atIndex:2];
    invocation = [NSUnarchiver unarchiveObjectWithData:[NSArchiver archivedDataWithRootObject:invocation]];
    [invocation invoke];
    id result;
    [invocation getReturnValue:&result];
    CHECK([result isEqual:@"seaside"]);
}

int main(void) {
    @autoreleasepool {
        ownership(NO);
        ownership(YES);
        blocks(4);
        archives();
        CHECK([RAISED([invocation_of([[Desk new] autorelease], @selector(jam)) invoke]).name isEqual:@"Jam"]);
    }
}
