#pragma once

#include "bridge.h"

// Base's own classes, as far as a subclass needs them.
@interface GSString : NSString {
@public
    const char *_contents;
    unsigned _count;
    struct {
        unsigned wide : 1, owned : 1, unused : 2, hash : 28;
    } _flags;
}
@end

@interface GSCInlineString : GSString
@end

// Its contents are ASCII, and a NUL follows them.
OX_HIDDEN
@interface OXASCIIString : GSCInlineString
@end

// Base's tagged string has its length above the tag, and eight characters of 7 bits from the top down.
enum { OXStringTag = 4, OXLongestTagged = 8 };

static inline int OXShiftInTagged(NSUInteger index) {
    return 57 - 7 * (int)index;
}

static inline BOOL OXIsASCII(const char *bytes, NSUInteger length) {
    uint64_t all = 0, word;
    NSUInteger i = 0;
    for (; i + sizeof word <= length; i += sizeof word) {
        memcpy(&word, bytes + i, sizeof word);
        all |= word;
    }
    for (; i < length; i++)
        all |= (unsigned char)bytes[i];
    return !(all & 0x8080808080808080);
}

// A string of NULs, for the caller to fill with ASCII.
OX_HIDDEN OXASCIIString *OXNewBlankString(NSUInteger length);

// The bytes are ASCII.
OX_HIDDEN OXASCIIString *OXNewUntaggedString(const char *bytes, NSUInteger length);
OX_HIDDEN NSString *OXNewASCIIString(const char *bytes, NSUInteger length);
