// Reading, hashing, comparing and searching strings by their bytes.
#define _GNU_SOURCE
#ifdef OXOBJC_ABI_APPLE
#include "narrow-text.h"

struct OXTextClasses OXTextClasses;

__attribute__((constructor)) static void findClasses(void) {
    OXTextClasses = (struct OXTextClasses){
        .constant = objc_lookUpClass("NSConstantString"),
        .ascii = objc_lookUpClass("OXASCIIString"),
        .inlined = objc_lookUpClass("GSCInlineString"),
        .buffer = objc_lookUpClass("GSCBufferString"),
        .substring = objc_lookUpClass("GSCSubString"),
        .changeable = objc_lookUpClass("GSMutableString"),
    };
}

// For a literal or a tagged string, Base raises another exception than for the rest.
static void checkIndex(NSString *string, NSUInteger index) {
    if (index >= string.length)
        [NSException raise:NSRangeException format:@"-characterAtIndex: index %lu is beyond the end", index];
}

#pragma mark Tagged strings

OX_WRAP("NSTaggedPointerString", "-characterAtIndex:", unichar, taggedCharacter, NSUInteger index) {
    OXText text;
    if (OXGetText(self, &text) && index < text.length)
        return text.bytes[index];
    checkIndex(self, index);
    return taggedCharacterOriginal(self, _cmd, index);
}

// Base gives junk for the NUL that has no bits.
OX_WRAP("NSTaggedPointerString", "-getCharacters:range:", void, taggedCharacters, unichar *buffer, NSRange range) {
    OXText text;
    if (!OXGetText(self, &text) || !OXTextHasRange(&text, range))
        return taggedCharactersOriginal(self, _cmd, buffer, range);
    for (NSUInteger i = 0; i < range.length; i++)
        buffer[i] = text.bytes[range.location + i];
}

OX_WRAP("NSTaggedPointerString", "-getCharacters:", void, allTaggedCharacters, unichar *buffer) {
    [self getCharacters:buffer range:NSMakeRange(0, [self length])];
}

OX_WRAP("NSTaggedPointerString", "-smallestEncoding", NSStringEncoding, smallestEncoding) {
    return NSASCIIStringEncoding;
}

OX_WRAP("NSTaggedPointerString", "-fastestEncoding", NSStringEncoding, fastestEncoding) {
    return NSASCIIStringEncoding;
}

#pragma mark Literals

OX_WRAP("NSConstantString", "-length", NSUInteger, literalLength) {
    OXText text;
    return OXGetText(self, &text) ? text.length : literalLengthOriginal(self, _cmd);
}

// Only the bytes up to the end of the range matter, which saves reading all of a long literal.
static const char *asciiIn(NSConstantString *literal, NSRange range) {
    BOOL isInside = range.location <= literal->nxcslen && range.length <= literal->nxcslen - range.location;
    return isInside && OXIsASCII(literal->nxcsptr, NSMaxRange(range)) ? literal->nxcsptr + range.location : NULL;
}

OX_WRAP("NSConstantString", "-characterAtIndex:", unichar, literalCharacter, NSUInteger index) {
    const char *bytes = asciiIn(self, NSMakeRange(index, 1));
    if (bytes)
        return *bytes;
    checkIndex(self, index);
    return literalCharacterOriginal(self, _cmd, index);
}

OX_WRAP("NSConstantString", "-getCharacters:range:", void, literalCharacters, unichar *buffer, NSRange range) {
    const char *bytes = asciiIn(self, range);
    if (!bytes)
        return literalCharactersOriginal(self, _cmd, buffer, range);
    for (NSUInteger i = 0; i < range.length; i++)
        buffer[i] = bytes[i];
}

#pragma mark Hashing

// The strings that keep no hash. This is Base's: times 33 for each byte of UTF-16, in 28 bits, never 0.
#define HASH(className, name)                                                \
    OX_WRAP(className, "-hash", NSUInteger, name) {                          \
        OXText text;                                                         \
        uint32_t hash = 0;                                                   \
        if (OXGetText(self, &text))                                          \
            for (NSUInteger i = 0; i < text.length; i++)                     \
                hash = hash * (33 * 33) + text.bytes[i] * 33;                \
        return hash & 0x0fffffff ?: name##Original(self, _cmd);              \
    }

#if GNUSTEP_BASE_MINOR_VERSION == 31
HASH("NSConstantString", hashLiteral)
HASH("NSTaggedPointerString", hashTagged)
#endif

#pragma mark Comparing

#define EQUALITY(className, method, name)                                    \
    OX_WRAP(className, method, BOOL, name, id other) {                       \
        if (self == other)                                                   \
            return YES;                                                      \
        OXText a, b;                                                         \
        if (!OXGetText(self, &a) || !OXGetText(other, &b))                   \
            return name##Original(self, _cmd, other);                        \
        return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0; \
    }

#define EQUALITIES(className, prefix)              \
    EQUALITY(className, "-isEqual:", prefix##Equal) \
    EQUALITY(className, "-isEqualToString:", prefix##EqualToString)

EQUALITIES("NSConstantString", literal)
EQUALITIES("NSTaggedPointerString", tagged)
EQUALITIES("GSCString", narrow)
EQUALITIES("GSMutableString", changeable)

static BOOL compare(id string, id other, NSUInteger options, NSRange range, NSComparisonResult *order) {
    OXText a, b;
    if (options & ~(NSLiteralSearch | NSCaseInsensitiveSearch) || !OXGetText(string, &a) || !OXGetText(other, &b) ||
        !OXTextHasRange(&a, range))
        return NO;
    long difference = 0;
    for (NSUInteger i = 0; !difference && i < MIN(range.length, b.length); i++) {
        char left = a.bytes[range.location + i], right = b.bytes[i];
        if ((left | right) & 0x80)
            return NO;
        difference = options & NSCaseInsensitiveSearch ? OXLowercase(left) - OXLowercase(right) : left - right;
    }
    difference = difference ?: (long)range.length - (long)b.length;
    *order = (difference > 0) - (difference < 0);
    return YES;
}

#define ORDER(className, name)                                                                                  \
    OX_WRAP(className, "-compare:options:range:", NSComparisonResult, name, id other, NSUInteger options,       \
            NSRange range) {                                                                                    \
        NSComparisonResult order;                                                                               \
        return compare(self, other, options, range, &order) ? order : name##Original(self, _cmd, other, options, range); \
    }

ORDER("NSString", compareAny)
ORDER("GSCString", compareNarrow)
ORDER("GSMutableString", compareChangeable)

#pragma mark Searching

static BOOL startsWith(const char *bytes, const OXText *wanted, BOOL ignoresCase) {
    for (NSUInteger i = 0; i < wanted->length; i++)
        if (ignoresCase ? OXLowercase(bytes[i]) != OXLowercase(wanted->bytes[i]) : bytes[i] != wanted->bytes[i])
            return NO;
    return YES;
}

// The first place in the order of the search, or NULL. There is room for at least one.
static const char *search(const char *bytes, NSUInteger length, const OXText *wanted, NSUInteger options) {
    if (!(options & ~NSLiteralSearch))
        return memmem(bytes, length, wanted->bytes, wanted->length);
    NSUInteger last = length - wanted->length;
    for (NSUInteger i = 0; i <= last; i++) {
        const char *place = bytes + (options & NSBackwardsSearch ? last - i : i);
        if (startsWith(place, wanted, (options & NSCaseInsensitiveSearch) != 0))
            return place;
    }
    return NULL;
}

BOOL OXFindNarrow(id string, id wantedString, NSUInteger options, NSRange range, id locale, NSRange *found) {
    OXText text, wanted;
    NSUInteger known = NSLiteralSearch | NSCaseInsensitiveSearch | NSAnchoredSearch | NSBackwardsSearch;
    if (locale || options & ~known || !OXGetText(string, &text) || !OXGetASCII(wantedString, &wanted) ||
        !OXTextHasRange(&text, range) || wanted.length == 0)
        return NO;
    const char *start = text.bytes + range.location, *end = start + range.length;
    BOOL fits = wanted.length <= range.length, isBackwards = (options & NSBackwardsSearch) != 0;
    if (fits && options & NSAnchoredSearch) {
        start = isBackwards ? end - wanted.length : start;
        end = start + wanted.length;
    }
    const char *place = fits ? search(start, end - start, &wanted, options) : NULL;
    if (place && isBackwards)
        start = place;
    else if (place)
        end = place;
    // Base might have matched another character on the way, such as a Turkish capital I.
    if (!OXIsASCII(start, end - start))
        return NO;
    *found = place ? NSMakeRange(place - text.bytes, wanted.length) : NSMakeRange(NSNotFound, 0);
    return YES;
}

#endif
