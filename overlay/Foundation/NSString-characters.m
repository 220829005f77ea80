// Base splits an emoji into its parts, starts a word only after a space, and cannot count the bytes of UTF-16.
#ifdef OXOBJC_ABI_APPLE
#include "../support.h"

#include <unicode/stringoptions.h>
#include <unicode/ucasemap.h>
#include <unicode/uchar.h>
#include <unicode/utf16.h>

static UChar32 scalarAt(NSString *text, NSUInteger index) {
    unichar unit = [text characterAtIndex:index];
    if (U16_IS_LEAD(unit) && index + 1 < text.length)
        return U16_GET_SUPPLEMENTARY(unit, [text characterAtIndex:index + 1]);
    return U16_IS_TRAIL(unit) && index > 0 ? U16_GET_SUPPLEMENTARY([text characterAtIndex:index - 1], unit) : unit;
}

// Whether the character that starts at `index` is part of the same emoji as the one before.
static BOOL continuesEmoji(NSString *text, NSUInteger index) {
    enum { joiner = 0x200D };
    if (!index || index >= text.length || [text characterAtIndex:index] < joiner)
        return NO;
    UChar32 scalar = scalarAt(text, index);
    if (u_hasBinaryProperty(scalar, UCHAR_REGIONAL_INDICATOR)) {
        NSUInteger start = index;
        while (start >= 2 && u_hasBinaryProperty(scalarAt(text, start - 1), UCHAR_REGIONAL_INDICATOR))
            start -= 2;
        return (index - start) % 4 != 0;
    }
    // Apart from the letters of flags, a component is a joiner, a skin tone, a tag or a selector, or else hair.
    return (u_hasBinaryProperty(scalar, UCHAR_EMOJI_COMPONENT) && !u_hasBinaryProperty(scalar, UCHAR_EXTENDED_PICTOGRAPHIC)) ||
           ([text characterAtIndex:index - 1] == joiner && u_hasBinaryProperty(scalar, UCHAR_EXTENDED_PICTOGRAPHIC));
}

static NSRange composedRange(NSString *text, SEL _cmd, NSUInteger index, NSRange (*part)(id, SEL, NSUInteger)) {
    NSRange range = part(text, _cmd, index);
    while (continuesEmoji(text, range.location))
        range = NSUnionRange(range, part(text, _cmd, range.location - 1));
    while (continuesEmoji(text, NSMaxRange(range)))
        range = NSUnionRange(range, part(text, _cmd, NSMaxRange(range)));
    return range;
}

static NSUInteger byteLength(NSString *text, SEL _cmd, NSStringEncoding encoding, NSUInteger (*ofUTF8)(id, SEL, NSStringEncoding)) {
    if (encoding == NSUTF8StringEncoding)
        return ofUTF8(text, _cmd, encoding);
    if (encoding == NSUTF16StringEncoding)
        return text.length * sizeof(unichar);
    // A byte order mark does not count.
    return [text dataUsingEncoding:encoding == NSUTF32StringEncoding ? NSUTF32LittleEndianStringEncoding : encoding].length;
}

#define MEND(className, name)                                                                                  \
    OX_WRAP(className, "-rangeOfComposedCharacterSequenceAtIndex:", NSRange, name##Range, NSUInteger index) {  \
        return composedRange(self, _cmd, index, name##RangeOriginal);                                          \
    }                                                                                                          \
    OX_WRAP(className, "-lengthOfBytesUsingEncoding:", NSUInteger, name##Length, NSStringEncoding encoding) {  \
        return byteLength(self, _cmd, encoding, name##LengthOriginal);                                         \
    }

MEND("NSConstantString", literal)
MEND("GSCString", narrow)
MEND("GSUnicodeString", wide)
MEND("GSMutableString", changeable)
MEND("NSString", any)

static BOOL endsWord(UChar32 scalar) {
    return scalar == '.' || scalar == ':' || !(u_hasBinaryProperty(scalar, UCHAR_CASED) || u_hasBinaryProperty(scalar, UCHAR_CASE_IGNORABLE));
}

@implementation NSString (OXCapitals)

- (NSString *)capitalizedString {
    // A letter's title case has at most three times its units.
    int32_t length = self.length, room = 3 * length + 1, written = 0;
    const UChar *units = (const UChar *)[self cStringUsingEncoding:NSUTF16StringEncoding];
    UChar *result = [NSMutableData dataWithLength:room * sizeof(UChar)].mutableBytes;
    UErrorCode error = U_ZERO_ERROR;
    UCaseMap *map = ucasemap_open("", U_TITLECASE_WHOLE_STRING | U_TITLECASE_ADJUST_TO_CASED, &error);
    for (int32_t start = 0, end = 0; end < length;) {
        UChar32 scalar;
        U16_NEXT(units, end, length, scalar);
        if (end == length || endsWord(scalar)) {
            written += ucasemap_toTitle(map, result + written, room - written, units + start, end - start, &error);
            start = end;
        }
    }
    ucasemap_close(map);
    return [NSString stringWithCharacters:result length:written];
}

@end

#endif
