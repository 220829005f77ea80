#pragma once

// Runs the run loop until the condition holds. The harness ends a program that waits for ever.
#define RUN_UNTIL(...)                                                                         \
    for (;;) {                                                                                 \
        @autoreleasepool {                                                                     \
            if (__VA_ARGS__)                                                                   \
                break;                                                                         \
            [NSRunLoop.currentRunLoop runUntilDate:[NSDate dateWithTimeIntervalSinceNow:0.002]]; \
        }                                                                                      \
    }
