#pragma once

#include "bridge.h"

// Base's own classes, as far as a subclass needs them.
@interface GSString : NSString {
@public
    const char *_contents;
    unsigned _count;
    struct {
        unsigned wide : 1, owned : 1;
    } _flags;
}
@end

@interface GSCInlineString : GSString
@end

// Its contents are ASCII, and a NUL follows them.
OX_HIDDEN
@interface OXASCIIString : GSCInlineString
@end
