// Most strings have one byte for each character. Base still reads them with several messages a character,
// and decodes a literal from its start at each. These let the overlay use the bytes, and leave the rest to Base.
#pragma once

#include "../CoreFoundation/ascii-string.h"

// A byte under 128 is ASCII. Any other is a whole character, in an encoding that only Base knows.
typedef struct {
    const char *bytes;
    NSUInteger length;
    // A tagged string may end in a NUL for which it has no bits.
    char unpacked[OXLongestTagged + 1];
} OXText;

// No subclass will do, since it may have overridden anything.
extern OX_HIDDEN struct OXTextClasses {
    Class constant, ascii, inlined, buffer, substring, changeable;
} OXTextClasses;

// Whether the object, which may be anything, is such a string.
static inline __attribute__((always_inline)) BOOL OXGetText(id string, OXText *text) {
    uintptr_t bits = (uintptr_t)string;
    if ((bits & 7) == OXStringTag) {
        text->bytes = text->unpacked;
        text->length = bits >> 3 & 31;
        for (int i = 0; i < OXLongestTagged; i++)
            text->unpacked[i] = bits >> OXShiftInTagged(i) & 0x7f;
        text->unpacked[OXLongestTagged] = 0;
        return text->length <= sizeof text->unpacked;
    }
    if (!string || bits & 7)
        return NO;
    Class kind = *(Class *)string;
    if (kind == OXTextClasses.constant) {
        text->bytes = ((NSConstantString *)string)->nxcsptr;
        text->length = ((NSConstantString *)string)->nxcslen;
        return OXIsASCII(text->bytes, text->length);
    }
    if (kind != OXTextClasses.ascii && kind != OXTextClasses.inlined && kind != OXTextClasses.buffer &&
        kind != OXTextClasses.substring && kind != OXTextClasses.changeable)
        return NO;
    // A mutable string starts with the same ivars.
    GSString *stored = string;
    text->bytes = stored->_contents ?: "";
    text->length = stored->_count;
    return !stored->_flags.wide && text->length <= INT_MAX / 2;
}

static inline __attribute__((always_inline)) BOOL OXGetASCII(id string, OXText *text) {
    return OXGetText(string, text) && OXIsASCII(text->bytes, text->length);
}

static inline BOOL OXTextHasRange(const OXText *text, NSRange range) {
    return range.location <= text->length && range.length <= text->length - range.location;
}

static inline char OXLowercase(char character) {
    return character >= 'A' && character <= 'Z' ? character + 'a' - 'A' : character;
}

// Whether it could answer for -rangeOfString:options:range:locale:.
OX_HIDDEN BOOL OXFindNarrow(id string, id wanted, NSUInteger options, NSRange range, id locale, NSRange *found);
