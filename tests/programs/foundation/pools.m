// @autoreleasepool and NSAutoreleasePool are one stack, on every thread.
//! needs: foundation arc
//! object: manual.m
#include "support/threads.h"
#include "tracked.h"

void *open_pool(void);
void drain_pool(void *pool);
unsigned objects_in_current_pool(void);
void call_and_ignore(id (*function)(void));

static id returned(void) {
    return [Tracked new];
}

static id returned_block(void) {
    Tracked *captured = [Tracked new];
    return ^{ return captured; };
}

static void autoreleased_by_base(void) {
    call_and_ignore(returned);
    __autoreleasing id list = [NSArray arrayWithObject:[Tracked new]];
    (void)list;
}

@interface Early : NSObject
@end

@implementation Early
+ (void)load {
    autoreleased_by_base();
    CHECK_EQUAL(living(), 2);
}
@end

int main(void) {
    CHECK_EQUAL(living(), 0);
    @autoreleasepool {
        autoreleased_by_base();
        CHECK(objects_in_current_pool() >= 2);

        void *inner = open_pool();
        call_and_ignore(returned_block);
        call_and_ignore(returned);
        CHECK_EQUAL(living(), 4);
        drain_pool(inner);
        CHECK_EQUAL(living(), 2);

        // A pool that is left open goes with the one around it.
        open_pool();
        autoreleased_by_base();
    }
    CHECK_EQUAL(living(), 0);

    void *outer = open_pool();
    call_and_ignore(returned);
    @autoreleasepool {
        autoreleased_by_base();
    }
    CHECK_EQUAL(living(), 1);
    drain_pool(outer);
    CHECK_EQUAL(living(), 0);

    on_threads(4, ^{
        for (int i = 0; i < 500; i++)
            autoreleased_by_base();
    });
    CHECK_EQUAL(living(), 0);
}
