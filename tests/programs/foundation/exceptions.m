// Exceptions pass from Base's code to ARC code and back, and what ARC held is released on the way.
//! needs: foundation arc
#include "support/threads.h"
#include "tracked.h"

@interface Refusal : NSException
@end

@implementation Refusal
@end

@interface Touchy : NSObject
@end

@implementation Touchy
- (void)refuse {
    __attribute__((objc_precise_lifetime)) Tracked *held = [Tracked new];
    @throw [Refusal exceptionWithName:@"Refusal" reason:held.description userInfo:nil];
}
@end

static NSString *name_thrown_by(void (^body)(void)) {
    int finals = 0;
    @try {
        @try {
            body();
        } @catch (NSString *unrelated) {
            FAIL("caught as a string");
        } @catch (id anything) {
            @throw;
        } @finally {
            finals++;
        }
    } @catch (NSException *exception) {
        CHECK_EQUAL(finals, 1);
        return exception.name;
    }
    FAIL("nothing was thrown");
}

static void check(void) {
    CHECK([name_thrown_by(^{ (void)@[][1]; }) isEqual:NSRangeException]);
    CHECK([name_thrown_by(^{ [(id)@1 refuse]; }) isEqual:NSInvalidArgumentException]);
    CHECK([name_thrown_by(^{
        NSMutableArray *list = [@[ @1, @2 ] mutableCopy];
        for (id item in list)
            [list addObject:item];
    }) isEqual:NSGenericException]);
    // Through Base's frames.
    CHECK([name_thrown_by(^{
        [@[ [Touchy new] ] makeObjectsPerformSelector:@selector(refuse)];
    }) isEqual:@"Refusal"]);

    // Into one of Base's own handlers, which hands the exception over later.
    NSInvocationOperation *operation =
        [[NSInvocationOperation alloc] initWithTarget:[Touchy new] selector:@selector(refuse) object:nil];
    [operation start];
    CHECK([name_thrown_by(^{ [operation result]; }) isEqual:@"Refusal"]);
}

int main(void) {
    @autoreleasepool {
        check();
    }
    on_threads(3, ^{ check(); });
    CHECK_EQUAL(living(), 0);
}
