// Base calls blocks, and keeps them alive after the frame that made them has gone.
//! needs: foundation arc
#include "tracked.h"
#include <stdatomic.h>

static int calls;

// Fills the stack where a block that was wrongly left there used to be.
__attribute__((noinline)) static void overwrite_stack(void) {
    volatile char junk[4096];
    for (unsigned i = 0; i < sizeof junk; i++)
        junk[i] = -1;
}

__attribute__((noinline)) static void keep_in(NSMutableArray *list, NSMutableDictionary *table) {
    Tracked *captured = [Tracked new];
    __block int count = 0;
    [list addObject:^{ return captured ? ++count : -1; }];
    table[@"count"] = ^{ return count; };
    table[@"global"] = ^{ return 7; };
}

static void collections_keep_blocks(void) {
    NSMutableArray *list = [NSMutableArray array];
    NSMutableDictionary *table = [NSMutableDictionary dictionary];
    keep_in(list, table);
    overwrite_stack();
    int (^next)(void) = list[0], (^count)(void) = table[@"count"], (^global)(void) = table[@"global"];
    next();
    next();
    CHECK_EQUAL(count(), 2);
    CHECK_EQUAL(global(), 7);
    CHECK_EQUAL(living(), 1);

    // A block is an NSObject like any other.
    CHECK([list containsObject:next]);
    CHECK_EQUAL([NSSet setWithArray:(@[ next, count, next, global ])].count, 3);
    CHECK([(id)next isKindOfClass:NSObject.class]);
    CHECK([next copy] == next);
    CHECK([list.description containsString:@"Block"]);
}

static void collections_call_blocks(void) {
    __block int sum = 0;
    [@[ @1, @2, @3, @4 ] enumerateObjectsUsingBlock:^(NSNumber *n, NSUInteger index, BOOL *stop) {
        sum += n.intValue;
        *stop = index == 2;
    }];
    [@{@"a" : @10} enumerateKeysAndObjectsUsingBlock:^(id key, NSNumber *n, BOOL *stop) {
        sum += n.intValue;
    }];
    CHECK_EQUAL(sum, 16);
    NSArray *sorted = [@[ @"b", @"c", @"a" ] sortedArrayUsingComparator:^(id a, id b) {
        return [b compare:a];
    }];
    CHECK([sorted isEqual:(@[ @"c", @"b", @"a" ])]);
}

// Base keeps these two with -retain, though they are on the stack.
__attribute__((noinline)) static NSPredicate *predicate(void) {
    Tracked *captured = [Tracked new];
    return [NSPredicate predicateWithBlock:^BOOL(id object, NSDictionary *bindings) {
        return [captured isKindOfClass:Tracked.class] && [object intValue] > 1;
    }];
}

__attribute__((noinline)) static NSTimer *timer(int step) {
    return [NSTimer timerWithTimeInterval:1000 repeats:NO block:^(NSTimer *fired) {
        calls += step;
    }];
}

// Kept for good, since Base 1.28 never releases a timer's block.
NSTimer *later;

static void retained_blocks_leave_the_stack(void) {
    NSPredicate *large = predicate();
    later = timer(5);
    overwrite_stack();
    CHECK_EQUAL([(@[ @1, @2, @3 ]) filteredArrayUsingPredicate:large].count, 2);
    [later fire];
}

static void other_threads_run_blocks(void) {
    NSOperationQueue *queue = [NSOperationQueue new];
    __block atomic_int sum = 0;
    for (int i = 1; i <= 20; i++)
        [queue addOperationWithBlock:^{ sum += i; }];
    [queue waitUntilAllOperationsAreFinished];
    CHECK_EQUAL(sum, 210);
}

int main(void) {
    @autoreleasepool {
        collections_keep_blocks();
    }
    CHECK_EQUAL(living(), 0);
    @autoreleasepool {
        collections_call_blocks();
        retained_blocks_leave_the_stack();
    }
    CHECK_EQUAL(living(), 0);
    CHECK_EQUAL(calls, 5);
    @autoreleasepool {
        other_threads_run_blocks();
    }
}
