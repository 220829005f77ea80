// A weak reference to one of Base's objects is nil from its last release, whoever makes that.
//! needs: foundation arc
#include "tracked.h"

static __weak id watched;

// Out of line, or the optimizer takes the next load to give the value just stored.
__attribute__((noinline)) static void watch(id object) { watched = object; }

@interface Watcher : NSObject
@end

@implementation Watcher
- (void)dealloc {
    CHECK(watched == nil);
    watch(self);
    CHECK(watched == nil);
}
@end

@interface Stand : NSProxy
@end

@implementation Stand
@end

static void check_zeroed(const char *what, id (^make)(void)) {
    NSMutableArray *owner = [NSMutableArray new];
    __weak id second;
    @autoreleasepool {
        [owner addObject:make()];
        second = watched = owner[0];
    }
    @autoreleasepool {
        if (watched != owner[0])
            FAIL("%s was lost while it had an owner", what);
    }
    // The last release is then in Base's own code.
    [owner removeAllObjects];
    if (watched || second)
        FAIL("%s outlived its owner", what);
}

int main(void) {
    check_zeroed("a subclass", ^{ return [Watcher new]; });
    check_zeroed("NSObject", ^{ return [NSObject new]; });
    check_zeroed("a string", ^{ return [NSMutableString stringWithString:@"text"]; });
    check_zeroed("an array", ^{ return @[ @1, @2 ]; });
    check_zeroed("a proxy", ^{ return [Stand alloc]; });
    check_zeroed("a class with its own -release", ^{ return [NSIndexPath indexPathWithIndex:5]; });
    check_zeroed("a block", ^id {
        Tracked *captured = [Tracked new];
        return ^{ return captured; };
    });

    @autoreleasepool {
        for (id immortal in @[ @"constant", NSNull.null, NSString.class, @YES ]) {
            watched = immortal;
            CHECK(watched == immortal);
        }
    }
    CHECK_EQUAL(living(), 0);
}
