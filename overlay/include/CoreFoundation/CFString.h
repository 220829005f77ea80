/* Strings. Lengths and ranges count UTF-16 units. */
#ifndef OXOBJC_ABI_APPLE
#  include_next <CoreFoundation/CFString.h>
#elif !defined(OXOBJC_CFSTRING_H)
#define OXOBJC_CFSTRING_H

#include <CoreFoundation/CFArray.h>
#include <CoreFoundation/CFCharacterSet.h>
#include <CoreFoundation/CFData.h>
#include <CoreFoundation/CFDictionary.h>
#include <CoreFoundation/CFLocale.h>
#include <stdarg.h>

CF_EXTERN_C_BEGIN
CF_IMPLICIT_BRIDGING_ENABLED

/** A constant string, which may initialize a static variable. */
#if !defined(__OBJC__)
#  define CFSTR(text) ((CFStringRef)__builtin___CFStringMakeConstantString("" text ""))
#elif __has_feature(objc_arc)
#  define CFSTR(text) ((__bridge CFStringRef)@"" text "")
#else
#  define CFSTR(text) ((CFStringRef)@"" text "")
#endif

typedef UInt32 CFStringEncoding;

#define kCFStringEncodingInvalidId 0xffffffffU

typedef CF_ENUM(CFStringEncoding, CFStringBuiltInEncodings) {
    kCFStringEncodingMacRoman = 0,
    kCFStringEncodingISOLatin1 = 0x0201,
    kCFStringEncodingWindowsLatin1 = 0x0500,
    kCFStringEncodingASCII = 0x0600,
    kCFStringEncodingNextStepLatin = 0x0B01,
    kCFStringEncodingNonLossyASCII = 0x0BFF,
    kCFStringEncodingUnicode = 0x0100,
    kCFStringEncodingUTF8 = 0x08000100,
    kCFStringEncodingUTF16 = kCFStringEncodingUnicode,
    kCFStringEncodingUTF16BE = 0x10000100,
    kCFStringEncodingUTF16LE = 0x14000100,
    kCFStringEncodingUTF32 = 0x0c000100,
    kCFStringEncodingUTF32BE = 0x18000100,
    kCFStringEncodingUTF32LE = 0x1c000100
};

typedef CF_OPTIONS(CFOptionFlags, CFStringCompareFlags) {
    kCFCompareCaseInsensitive = 1,
    kCFCompareBackwards = 4,
    kCFCompareAnchored = 8,
    kCFCompareNonliteral = 16,
    kCFCompareLocalized = 32,
    kCFCompareNumerically = 64,
    kCFCompareDiacriticInsensitive = 128,
    kCFCompareWidthInsensitive = 256
};

typedef CF_ENUM(CFIndex, CFStringNormalizationForm) {
    kCFStringNormalizationFormD,
    kCFStringNormalizationFormKD,
    kCFStringNormalizationFormC,
    kCFStringNormalizationFormKC
};

CF_EXPORT CFTypeID CFStringGetTypeID(void);

/* Those that take an encoding return NULL if the bytes are not in it. */
CF_EXPORT CFStringRef CFStringCreateWithCString(CFAllocatorRef allocator, const char *text, CFStringEncoding encoding);
CF_EXPORT CFStringRef CFStringCreateWithCStringNoCopy(CFAllocatorRef allocator, const char *text,
    CFStringEncoding encoding, CFAllocatorRef deallocator);
CF_EXPORT CFStringRef CFStringCreateWithBytes(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length,
    CFStringEncoding encoding, Boolean isExternal);
CF_EXPORT CFStringRef CFStringCreateWithBytesNoCopy(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length,
    CFStringEncoding encoding, Boolean isExternal, CFAllocatorRef deallocator);
CF_EXPORT CFStringRef CFStringCreateFromExternalRepresentation(CFAllocatorRef allocator, CFDataRef data,
    CFStringEncoding encoding);
CF_EXPORT CFStringRef CFStringCreateWithFileSystemRepresentation(CFAllocatorRef allocator, const char *path);
CF_EXPORT CFStringRef CFStringCreateWithCharacters(CFAllocatorRef allocator, const UniChar *units, CFIndex length);
CF_EXPORT CFStringRef CFStringCreateWithCharactersNoCopy(CFAllocatorRef allocator, const UniChar *units,
    CFIndex length, CFAllocatorRef deallocator);
CF_EXPORT CFStringRef CFStringCreateWithFormat(CFAllocatorRef allocator, CFDictionaryRef options,
    CFStringRef format, ...) CF_FORMAT_FUNCTION(3, 4);
CF_EXPORT CFStringRef CFStringCreateWithFormatAndArguments(CFAllocatorRef allocator, CFDictionaryRef options,
    CFStringRef format, va_list arguments) CF_FORMAT_FUNCTION(3, 0);
CF_EXPORT CFStringRef CFStringCreateWithSubstring(CFAllocatorRef allocator, CFStringRef string, CFRange range);
CF_EXPORT CFStringRef CFStringCreateByCombiningStrings(CFAllocatorRef allocator, CFArrayRef strings,
    CFStringRef separator);
CF_EXPORT CFArrayRef CFStringCreateArrayBySeparatingStrings(CFAllocatorRef allocator, CFStringRef string,
    CFStringRef separator);
CF_EXPORT CFStringRef CFStringCreateCopy(CFAllocatorRef allocator, CFStringRef string);
CF_EXPORT CFMutableStringRef CFStringCreateMutable(CFAllocatorRef allocator, CFIndex capacity);
CF_EXPORT CFMutableStringRef CFStringCreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity, CFStringRef string);

CF_EXPORT CFIndex CFStringGetLength(CFStringRef string);
CF_EXPORT UniChar CFStringGetCharacterAtIndex(CFStringRef string, CFIndex index);
CF_EXPORT void CFStringGetCharacters(CFStringRef string, CFRange range, UniChar *buffer);
CF_EXPORT SInt32 CFStringGetIntValue(CFStringRef string);
CF_EXPORT double CFStringGetDoubleValue(CFStringRef string);

/* The string's own storage, or NULL if that has another form. Always be ready for NULL. */
CF_EXPORT const char *CFStringGetCStringPtr(CFStringRef string, CFStringEncoding encoding);
CF_EXPORT const UniChar *CFStringGetCharactersPtr(CFStringRef string);

CF_EXPORT Boolean CFStringGetCString(CFStringRef string, char *buffer, CFIndex size, CFStringEncoding encoding);
CF_EXPORT Boolean CFStringGetFileSystemRepresentation(CFStringRef string, char *buffer, CFIndex size);
/**
 * Converts as many whole characters as fit, and returns the number of units that they had. One that the
 * encoding lacks becomes `lossByte`, or ends the conversion if that is 0. With no buffer, it only measures.
 */
CF_EXPORT CFIndex CFStringGetBytes(CFStringRef string, CFRange range, CFStringEncoding encoding, UInt8 lossByte,
    Boolean isExternal, UInt8 *buffer, CFIndex size, CFIndex *used);
CF_EXPORT CFDataRef CFStringCreateExternalRepresentation(CFAllocatorRef allocator, CFStringRef string,
    CFStringEncoding encoding, UInt8 lossByte);

CF_EXPORT CFStringEncoding CFStringGetSystemEncoding(void);
CF_EXPORT CFStringEncoding CFStringGetFastestEncoding(CFStringRef string);
CF_EXPORT CFStringEncoding CFStringGetSmallestEncoding(CFStringRef string);
CF_EXPORT CFIndex CFStringGetMaximumSizeForEncoding(CFIndex length, CFStringEncoding encoding);
CF_EXPORT CFIndex CFStringGetMaximumSizeOfFileSystemRepresentation(CFStringRef string);
/** The list ends with kCFStringEncodingInvalidId. */
CF_EXPORT const CFStringEncoding *CFStringGetListOfAvailableEncodings(void);
CF_EXPORT CFStringRef CFStringGetNameOfEncoding(CFStringEncoding encoding);
CF_EXPORT Boolean CFStringIsEncodingAvailable(CFStringEncoding encoding);
CF_EXPORT unsigned long CFStringConvertEncodingToNSStringEncoding(CFStringEncoding encoding);
CF_EXPORT CFStringEncoding CFStringConvertNSStringEncodingToEncoding(unsigned long encoding);
CF_EXPORT CFStringEncoding CFStringConvertIANACharSetNameToEncoding(CFStringRef name);
CF_EXPORT CFStringRef CFStringConvertEncodingToIANACharSetName(CFStringEncoding encoding);

CF_EXPORT CFComparisonResult CFStringCompare(CFStringRef first, CFStringRef second, CFStringCompareFlags options);
CF_EXPORT CFComparisonResult CFStringCompareWithOptions(CFStringRef first, CFStringRef second, CFRange rangeOfFirst,
    CFStringCompareFlags options);
CF_EXPORT Boolean CFStringHasPrefix(CFStringRef string, CFStringRef prefix);
CF_EXPORT Boolean CFStringHasSuffix(CFStringRef string, CFStringRef suffix);
CF_EXPORT CFRange CFStringFind(CFStringRef string, CFStringRef sought, CFStringCompareFlags options);
CF_EXPORT Boolean CFStringFindWithOptions(CFStringRef string, CFStringRef sought, CFRange range,
    CFStringCompareFlags options, CFRange *found);
CF_EXPORT Boolean CFStringFindCharacterFromSet(CFStringRef string, CFCharacterSetRef set, CFRange range,
    CFStringCompareFlags options, CFRange *found);
CF_EXPORT CFRange CFStringGetRangeOfComposedCharactersAtIndex(CFStringRef string, CFIndex index);
CF_EXPORT void CFStringGetLineBounds(CFStringRef string, CFRange range, CFIndex *start, CFIndex *end,
    CFIndex *contentsEnd);

CF_EXPORT void CFStringAppend(CFMutableStringRef string, CFStringRef suffix);
CF_EXPORT void CFStringAppendCharacters(CFMutableStringRef string, const UniChar *units, CFIndex length);
CF_EXPORT void CFStringAppendCString(CFMutableStringRef string, const char *text, CFStringEncoding encoding);
CF_EXPORT void CFStringAppendFormat(CFMutableStringRef string, CFDictionaryRef options, CFStringRef format, ...)
    CF_FORMAT_FUNCTION(3, 4);
CF_EXPORT void CFStringAppendFormatAndArguments(CFMutableStringRef string, CFDictionaryRef options,
    CFStringRef format, va_list arguments) CF_FORMAT_FUNCTION(3, 0);
CF_EXPORT void CFStringInsert(CFMutableStringRef string, CFIndex index, CFStringRef inserted);
CF_EXPORT void CFStringDelete(CFMutableStringRef string, CFRange range);
CF_EXPORT void CFStringReplace(CFMutableStringRef string, CFRange range, CFStringRef replacement);
CF_EXPORT void CFStringReplaceAll(CFMutableStringRef string, CFStringRef replacement);
CF_EXPORT CFIndex CFStringFindAndReplace(CFMutableStringRef string, CFStringRef sought, CFStringRef replacement,
    CFRange range, CFStringCompareFlags options);
CF_EXPORT void CFStringPad(CFMutableStringRef string, CFStringRef padding, CFIndex length, CFIndex indexInPadding);
CF_EXPORT void CFStringTrim(CFMutableStringRef string, CFStringRef unwanted);
CF_EXPORT void CFStringTrimWhitespace(CFMutableStringRef string);
CF_EXPORT void CFStringFold(CFMutableStringRef string, CFStringCompareFlags flags, CFLocaleRef locale);
CF_EXPORT void CFStringLowercase(CFMutableStringRef string, CFLocaleRef locale);
CF_EXPORT void CFStringUppercase(CFMutableStringRef string, CFLocaleRef locale);
CF_EXPORT void CFStringCapitalize(CFMutableStringRef string, CFLocaleRef locale);
CF_EXPORT void CFStringNormalize(CFMutableStringRef string, CFStringNormalizationForm form);

/** `transform` is one of the constants, or any identifier of ICU's. A range is updated to cover the result. */
CF_EXPORT Boolean CFStringTransform(CFMutableStringRef string, CFRange *range, CFStringRef transform, Boolean reverse);

CF_EXPORT const CFStringRef kCFStringTransformStripCombiningMarks, kCFStringTransformStripDiacritics,
    kCFStringTransformToLatin, kCFStringTransformMandarinLatin, kCFStringTransformFullwidthHalfwidth,
    kCFStringTransformHiraganaKatakana, kCFStringTransformLatinKatakana, kCFStringTransformLatinHiragana,
    kCFStringTransformLatinHangul, kCFStringTransformLatinArabic, kCFStringTransformLatinHebrew,
    kCFStringTransformLatinThai, kCFStringTransformLatinCyrillic, kCFStringTransformLatinGreek,
    kCFStringTransformToXMLHex, kCFStringTransformToUnicodeName;

CF_INLINE Boolean CFStringIsSurrogateHighCharacter(UniChar unit) { return (unit & 0xfc00) == 0xd800; }
CF_INLINE Boolean CFStringIsSurrogateLowCharacter(UniChar unit) { return (unit & 0xfc00) == 0xdc00; }

CF_INLINE UTF32Char CFStringGetLongCharacterForSurrogatePair(UniChar high, UniChar low) {
    return 0x10000 + ((high & 0x3ffU) << 10 | (low & 0x3ffU));
}

/** Says whether the character takes both units. */
CF_INLINE Boolean CFStringGetSurrogatePairForLongCharacter(UTF32Char character, UniChar *units) {
    Boolean isPair = character > 0xffff && character <= 0x10ffff;
    if (units)
        units[0] = (UniChar)(isPair ? 0xd800 | (character - 0x10000) >> 10 : character);
    if (units && isPair)
        units[1] = (UniChar)(0xdc00 | (character & 0x3ff));
    return isPair;
}

/** A window on part of a string, for reading it a unit at a time without a call for each. */
typedef struct {
    UniChar buffer[64];
    CFStringRef theString;
    CFRange rangeToBuffer;
    CFIndex bufferedRangeStart, bufferedRangeEnd;
} CFStringInlineBuffer;

CF_INLINE void CFStringInitInlineBuffer(CFStringRef string, CFStringInlineBuffer *window, CFRange range) {
    window->theString = string;
    window->rangeToBuffer = range;
    window->bufferedRangeStart = window->bufferedRangeEnd = 0;
}

/** The index counts from the start of the window's range. Outside that range the result is 0. */
CF_INLINE UniChar CFStringGetCharacterFromInlineBuffer(CFStringInlineBuffer *window, CFIndex index) {
    if (index < window->bufferedRangeStart || index >= window->bufferedRangeEnd) {
        const CFIndex start = index & ~63L, left = window->rangeToBuffer.length - start;
        const CFRange part = {window->rangeToBuffer.location + start, left < 64 ? left : 64};
        if (index < 0 || index >= window->rangeToBuffer.length)
            return 0;
        CFStringGetCharacters(window->theString, part, window->buffer);
        window->bufferedRangeStart = start;
        window->bufferedRangeEnd = start + part.length;
    }
    return window->buffer[index - window->bufferedRangeStart];
}

CF_IMPLICIT_BRIDGING_DISABLED
CF_EXTERN_C_END

#endif
