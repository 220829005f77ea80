// Checks that a method which keeps a block copies it and lets it go. Without ARC, nothing else copies it.
#pragma once
#include "tracked.h"

static int calls;

@interface Witness : Tracked
@end

@implementation Witness
- (void)note {
    calls++;
}
@end

// Runs `make`, in which a block on the stack captures `witness`, and gives its result with a reference.
// After that only a copy of the block can be keeping the witness alive.
#define KEEPING(...)                       \
    ({                                     \
        id kept_;                          \
        calls = 0;                         \
        @autoreleasepool {                 \
            Witness *witness = [Witness new]; \
            kept_ = [(__VA_ARGS__) retain]; \
            [witness release];             \
        }                                  \
        CHECK_EQUAL(living(), 1);          \
        kept_;                             \
    })

// After `use`, the block has been called so many times, and goes with its keeper.
#define USE_AND_RELEASE(keeper, expected_calls, ...) \
    do {                                             \
        @autoreleasepool {                           \
            __VA_ARGS__;                             \
            [keeper release];                        \
        }                                            \
        CHECK_EQUAL(calls, expected_calls);          \
        CHECK_EQUAL(living(), 0);                    \
    } while (0)
