// What the overlay's tests share.
#pragma once
#include "tracked.h"

// The exception that the statement raises, or nil.
#define RAISED(...)                        \
    ({                                     \
        NSException *raised_ = nil;        \
        @try {                             \
            __VA_ARGS__;                   \
        } @catch (NSException * caught_) { \
            raised_ = caught_;             \
        }                                  \
        raised_;                           \
    })
