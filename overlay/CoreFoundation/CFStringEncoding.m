// Strings to and from bytes.
#include "bridge.h"

#import <GNUstepBase/GSMime.h>
#import <GNUstepBase/Unicode.h>
#include <pthread.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

// Foundation's number for any encoding that has no older one is Core Foundation's with this bit.
static const unsigned long borrowed = 0x80000000;

static const struct {
    CFStringEncoding encoding;
    NSStringEncoding older;
    NSString *name;
} encodings[] = {
    {kCFStringEncodingUTF8, NSUTF8StringEncoding, @"utf-8"},
    {kCFStringEncodingASCII, NSASCIIStringEncoding, @"us-ascii"},
    {kCFStringEncodingISOLatin1, NSISOLatin1StringEncoding, @"iso-8859-1"},
    {kCFStringEncodingMacRoman, NSMacOSRomanStringEncoding, @"macintosh"},
    {kCFStringEncodingUTF16, NSUnicodeStringEncoding, @"utf-16"},
    {kCFStringEncodingUTF16BE, 0, @"utf-16be"},
    {kCFStringEncodingUTF16LE, 0, @"utf-16le"},
    {kCFStringEncodingUTF32, 0, @"utf-32"},
    {kCFStringEncodingUTF32BE, 0, @"utf-32be"},
    {kCFStringEncodingUTF32LE, 0, @"utf-32le"},
    {kCFStringEncodingNextStepLatin, NSNEXTSTEPStringEncoding, @"x-nextstep"},
    {kCFStringEncodingNonLossyASCII, NSNonLossyASCIIStringEncoding, nil},
    {kCFStringEncodingISOLatin2, NSISOLatin2StringEncoding, @"iso-8859-2"},
    {kCFStringEncodingISOLatinCyrillic, 0, @"iso-8859-5"},
    {kCFStringEncodingISOLatinGreek, 0, @"iso-8859-7"},
    {kCFStringEncodingISOLatinHebrew, 0, @"iso-8859-8"},
    {kCFStringEncodingISOLatin5, 0, @"iso-8859-9"},
    {kCFStringEncodingISOLatin9, 0, @"iso-8859-15"},
    {kCFStringEncodingWindowsLatin2, NSWindowsCP1250StringEncoding, @"windows-1250"},
    {kCFStringEncodingWindowsCyrillic, NSWindowsCP1251StringEncoding, @"windows-1251"},
    {kCFStringEncodingWindowsLatin1, NSWindowsCP1252StringEncoding, @"windows-1252"},
    {kCFStringEncodingWindowsGreek, NSWindowsCP1253StringEncoding, @"windows-1253"},
    {kCFStringEncodingWindowsLatin5, NSWindowsCP1254StringEncoding, @"windows-1254"},
    {kCFStringEncodingDOSJapanese, NSShiftJISStringEncoding, @"cp932"},
    {kCFStringEncodingShiftJIS, NSShiftJISStringEncoding, @"shift_jis"},
    {kCFStringEncodingISO_2022_JP, NSISO2022JPStringEncoding, @"iso-2022-jp"},
    {kCFStringEncodingISO_2022_KR, 0, @"iso-2022-kr"},
    {kCFStringEncodingEUC_JP, NSJapaneseEUCStringEncoding, @"euc-jp"},
    {kCFStringEncodingEUC_CN, 0, @"gb2312"},
    {kCFStringEncodingEUC_KR, 0, @"euc-kr"},
    {kCFStringEncodingGB_18030_2000, 0, @"gb18030"},
    {kCFStringEncodingKOI8_R, 0, @"koi8-r"},
    {kCFStringEncodingBig5, 0, @"big5"},
    {kCFStringEncodingMacCyrillic, 0, @"x-mac-cyrillic"},
    {kCFStringEncodingISOLatin3, 0, @"iso-8859-3"},
    {kCFStringEncodingISOLatin4, 0, @"iso-8859-4"},
    {kCFStringEncodingISOLatinArabic, 0, @"iso-8859-6"},
    {kCFStringEncodingISOLatin6, 0, @"iso-8859-10"},
    {kCFStringEncodingISOLatin7, 0, @"iso-8859-13"},
    {kCFStringEncodingISOLatin8, 0, @"iso-8859-14"},
    {kCFStringEncodingISOLatin10, 0, @"iso-8859-16"},
    {kCFStringEncodingDOSLatinUS, 0, @"cp437"},
    {kCFStringEncodingDOSRussian, 0, @"cp866"},
    {kCFStringEncodingDOSThai, 0, @"cp874"},
    {kCFStringEncodingWindowsHebrew, 0, @"windows-1255"},
    {kCFStringEncodingWindowsArabic, 0, @"windows-1256"},
    {kCFStringEncodingWindowsBalticRim, 0, @"windows-1257"},
    {kCFStringEncodingWindowsVietnamese, 0, @"windows-1258"},
    {kCFStringEncodingGBK_95, 0, @"gbk"},
    {kCFStringEncodingKOI8_U, 0, @"koi8-u"},
};

#define FOR_EACH_ENCODING(row) \
    for (__auto_type row = encodings; row < encodings + sizeof encodings / sizeof *encodings; row++)

unsigned long CFStringConvertEncodingToNSStringEncoding(CFStringEncoding encoding) {
    FOR_EACH_ENCODING(row)
        if (row->encoding == encoding && row->older)
            return row->older;
    return encoding | borrowed;
}

CFStringEncoding CFStringConvertNSStringEncodingToEncoding(unsigned long encoding) {
    FOR_EACH_ENCODING(row)
        if (encoding && row->older == encoding)
            return row->encoding;
    return encoding & borrowed && encoding < kCFStringEncodingInvalidId ? encoding & ~borrowed
                                                                        : kCFStringEncodingInvalidId;
}

CFStringEncoding CFStringConvertIANACharSetNameToEncoding(CFStringRef name) {
    FOR_EACH_ENCODING(row)
        if (name && row->name && [row->name caseInsensitiveCompare:(NSString *)name] == NSOrderedSame)
            return row->encoding;
    // Base knows the aliases.
    return CFStringConvertNSStringEncodingToEncoding(
        name ? OX_POOLED([GSMimeDocument encodingFromCharset:(NSString *)name]) : 0);
}

CFStringRef CFStringConvertEncodingToIANACharSetName(CFStringEncoding encoding) {
    FOR_EACH_ENCODING(row)
        if (row->encoding == encoding)
            return (CFStringRef)row->name;
    return NULL;
}

Boolean CFStringIsEncodingAvailable(CFStringEncoding encoding) {
    for (const NSStringEncoding *known = [NSString availableStringEncodings]; *known; known++)
        if (*known == CFStringConvertEncodingToNSStringEncoding(encoding))
            return true;
    return false;
}

static CFStringEncoding available[sizeof encodings / sizeof *encodings + 1];

static void listAvailable(void) {
    CFStringEncoding *next = available;
    FOR_EACH_ENCODING(row)
        if (CFStringIsEncodingAvailable(row->encoding))
            *next++ = row->encoding;
    *next = kCFStringEncodingInvalidId;
}

const CFStringEncoding *CFStringGetListOfAvailableEncodings(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, listAvailable);
    return available;
}

CFStringRef CFStringGetNameOfEncoding(CFStringEncoding encoding) {
    return encoding == kCFStringEncodingNonLossyASCII ? CFSTR("non-lossy ASCII")
                                                      : CFStringConvertEncodingToIANACharSetName(encoding);
}

CFStringEncoding CFStringGetSystemEncoding(void) {
    return kCFStringEncodingUTF8;
}

CFStringEncoding CFStringGetFastestEncoding(CFStringRef string) {
    return CFStringConvertNSStringEncodingToEncoding([(NSString *)string fastestEncoding]);
}

CFStringEncoding CFStringGetSmallestEncoding(CFStringRef string) {
    return CFStringConvertNSStringEncodingToEncoding([(NSString *)string smallestEncoding]);
}

CFIndex CFStringGetMaximumSizeForEncoding(CFIndex length, CFStringEncoding encoding) {
    CFIndex each = 4, size;
    switch (encoding) {
    case kCFStringEncodingASCII:
    case kCFStringEncodingMacRoman:
    case kCFStringEncodingISOLatin1:
    case kCFStringEncodingWindowsLatin1: each = 1; break;
    case kCFStringEncodingUTF16:
    case kCFStringEncodingUTF16BE:
    case kCFStringEncodingUTF16LE: each = 2; break;
    case kCFStringEncodingUTF8: each = 3; break;
    case kCFStringEncodingNonLossyASCII: each = 6; break;
    }
    return __builtin_mul_overflow(length, each, &size) ? kCFNotFound : size;
}

CFIndex CFStringGetMaximumSizeOfFileSystemRepresentation(CFStringRef string) {
    return CFStringGetMaximumSizeForEncoding(CFStringGetLength(string), kCFStringEncodingUTF8) + 1;
}

CFStringRef CFStringCreateWithBytes(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length,
                                    CFStringEncoding encoding, Boolean isExternal) {
    // With no mark, external text is big-endian.
    BOOL isMarked = length >= 2 && bytes[0] + bytes[1] == 0xfe + 0xff;
    if (isExternal && encoding == kCFStringEncodingUTF16 && !isMarked)
        encoding = kCFStringEncodingUTF16BE;
    // Base reads the mark of UTF-16, but not this one.
    if (encoding == kCFStringEncodingUTF32) {
        BOOL isLittle = length >= 4 && !memcmp(bytes, "\xff\xfe\0\0", 4);
        BOOL isBig = length >= 4 && !memcmp(bytes, "\0\0\xfe\xff", 4);
        if (isLittle || isBig)
            bytes += 4, length -= 4;
        encoding = isBig || (isExternal && !isLittle) ? kCFStringEncodingUTF32BE : kCFStringEncodingUTF32LE;
    }
    return (CFStringRef)[[NSString alloc] initWithBytes:bytes
                                                 length:length
                                               encoding:CFStringConvertEncodingToNSStringEncoding(encoding)];
}

// "No copy" only permits sharing the buffer, and Base would often convert it anyway.
CFStringRef CFStringCreateWithBytesNoCopy(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length,
                                          CFStringEncoding encoding, Boolean isExternal, CFAllocatorRef deallocator) {
    CFStringRef string = CFStringCreateWithBytes(allocator, bytes, length, encoding, isExternal);
    if (string)
        CFAllocatorDeallocate(deallocator, (void *)bytes);
    return string;
}

CFStringRef CFStringCreateWithCString(CFAllocatorRef allocator, const char *text, CFStringEncoding encoding) {
    return CFStringCreateWithBytes(allocator, (const UInt8 *)text, strlen(text), encoding, false);
}

CFStringRef CFStringCreateWithCStringNoCopy(CFAllocatorRef allocator, const char *text, CFStringEncoding encoding,
                                            CFAllocatorRef deallocator) {
    return CFStringCreateWithBytesNoCopy(allocator, (const UInt8 *)text, strlen(text), encoding, false, deallocator);
}

CFStringRef CFStringCreateWithFileSystemRepresentation(CFAllocatorRef allocator, const char *path) {
    return CFStringCreateWithCString(allocator, path, kCFStringEncodingUTF8);
}

CFStringRef CFStringCreateFromExternalRepresentation(CFAllocatorRef allocator, CFDataRef data,
                                                     CFStringEncoding encoding) {
    return CFStringCreateWithBytes(allocator, CFDataGetBytePtr(data), CFDataGetLength(data), encoding, true);
}

enum { longestCharacter = 12 };

// Returns the number of bytes, which is 0 if the encoding lacks the character.
static inline CFIndex encode(UChar32 character, CFStringEncoding encoding, UInt8 *bytes) {
    UniChar units[2];
    CFIndex size = 0, count = 1 + CFStringGetSurrogatePairForLongCharacter(character, units);
    switch (encoding) {
    case kCFStringEncodingUTF8:
        if (!U_IS_SURROGATE(character))
            U8_APPEND_UNSAFE(bytes, size, character);
        return size;
    case kCFStringEncodingASCII:
    case kCFStringEncodingISOLatin1:
        *bytes = character;
        return character < (encoding == kCFStringEncodingASCII ? 0x80 : 0x100);
    case kCFStringEncodingUTF16:
    case kCFStringEncodingUTF16LE:
    case kCFStringEncodingUTF16BE:
        for (CFIndex i = 0; i < count && encoding == kCFStringEncodingUTF16BE; i++)
            units[i] = CFSwapInt16HostToBig(units[i]);
        memcpy(bytes, units, size = count * sizeof *units);
        return size;
    case kCFStringEncodingUTF32:
    case kCFStringEncodingUTF32LE:
    case kCFStringEncodingUTF32BE:
        if (U_IS_SURROGATE(character))
            return 0;
        character = encoding == kCFStringEncodingUTF32BE ? CFSwapInt32HostToBig(character) : character;
        memcpy(bytes, &character, sizeof character);
        return sizeof character;
    }
    unsigned length = longestCharacter;
    NSStringEncoding target = CFStringConvertEncodingToNSStringEncoding(encoding);
    return GSFromUnicode(&bytes, &length, units, count, target, NULL, GSUniStrict) ? length : 0;
}

// Where bytes go. One with no buffer only counts them.
typedef struct {
    UInt8 *buffer;
    CFIndex size, used;
} Output;

static inline BOOL put(Output *output, const UInt8 *bytes, CFIndex count) {
    if (count == 0 || count > output->size - output->used)
        return NO;
    for (CFIndex i = 0; output->buffer && i < count; i++)
        output->buffer[output->used + i] = bytes[i];
    output->used += count;
    return YES;
}

// Most text is ASCII, and these two loops become vector instructions.
static BOOL putASCII(Output *output, const UniChar *units, CFIndex count) {
    UniChar all = 0;
    for (CFIndex i = 0; i < count; i++)
        all |= units[i];
    if (all >= 0x80 || count > output->size - output->used)
        return NO;
    if (output->buffer) {
        UInt8 *restrict bytes = output->buffer + output->used;
        for (CFIndex i = 0; i < count; i++)
            bytes[i] = units[i];
    }
    output->used += count;
    return YES;
}

// With room for the worst case, nothing needs checking. It stops at half of a pair, and returns where.
static CFIndex putUTF8(Output *output, const UniChar *units, CFIndex count) {
    if (!output->buffer || count * 3 > output->size - output->used)
        return 0;
    UInt8 *bytes = output->buffer;
    CFIndex done = 0, used = output->used;
    for (CFIndex next = 0; next < count; done = next) {
        UChar32 character;
        U16_NEXT(units, next, count, character);
        if (U_IS_SURROGATE(character))
            break;
        U8_APPEND_UNSAFE(bytes, used, character);
    }
    output->used = used;
    return done;
}

// Returns how many of the units it has converted.
static CFIndex putUnits(Output *output, const UniChar *units, CFIndex count, CFStringEncoding encoding, UInt8 lossByte) {
    if (OXExtendsASCII(encoding) && putASCII(output, units, count))
        return count;
    CFIndex done = encoding == kCFStringEncodingUTF8 ? putUTF8(output, units, count) : 0;
    for (CFIndex next = done; next < count; done = next) {
        UChar32 character;
        U16_NEXT(units, next, count, character);
        UInt8 bytes[longestCharacter];
        CFIndex size = encode(character, encoding, bytes);
        if (size == 0 && lossByte)
            bytes[size++] = lossByte;
        if (!put(output, bytes, size))
            break;
    }
    return done;
}

CFIndex CFStringGetBytes(CFStringRef string, CFRange range, CFStringEncoding encoding, UInt8 lossByte,
                         Boolean isExternal, UInt8 *buffer, CFIndex size, CFIndex *used) {
    Output output = {buffer, buffer || size > 0 ? size : LONG_MAX};
    BOOL goesOn = YES;
    if (isExternal && (encoding == kCFStringEncodingUTF16 || encoding == kCFStringEncodingUTF32))
        goesOn = putUnits(&output, &(UniChar){0xfeff}, 1, encoding, 0);
    CFIndex done = 0;
    while (goesOn && done < range.length) {
        enum { room = 1024 };
        UniChar units[room];
        CFIndex count = MIN((CFIndex)room, range.length - done);
        CFStringGetCharacters(string, CFRangeMake(range.location + done, count), units);
        // A pair stays together.
        if (done + count < range.length && U16_IS_LEAD(units[count - 1]))
            count--;
        CFIndex converted = putUnits(&output, units, count, encoding, lossByte);
        goesOn = converted == count;
        done += converted;
    }
    if (used)
        *used = output.used;
    return done;
}

Boolean CFStringGetCString(CFStringRef string, char *buffer, CFIndex size, CFStringEncoding encoding) {
    if (size < 1)
        return false;
    CFIndex length = CFStringGetLength(string), used;
    CFIndex done = CFStringGetBytes(string, CFRangeMake(0, length), encoding, 0, false, (UInt8 *)buffer, size - 1, &used);
    buffer[used] = '\0';
    return done == length;
}

Boolean CFStringGetFileSystemRepresentation(CFStringRef string, char *buffer, CFIndex size) {
    return CFStringGetCString(string, buffer, size, kCFStringEncodingUTF8);
}

CFDataRef CFStringCreateExternalRepresentation(CFAllocatorRef allocator, CFStringRef string, CFStringEncoding encoding,
                                               UInt8 lossByte) {
    CFRange all = {0, CFStringGetLength(string)};
    CFIndex size;
    if (CFStringGetBytes(string, all, encoding, lossByte, true, NULL, 0, &size) < all.length)
        return NULL;
    NSMutableData *data = [[NSMutableData alloc] initWithLength:size];
    CFStringGetBytes(string, all, encoding, lossByte, true, data.mutableBytes, size, NULL);
    return (CFDataRef)data;
}

@implementation NSString (OXBytes)

- (BOOL)getBytes:(void *)buffer
         maxLength:(NSUInteger)size
        usedLength:(NSUInteger *)used
          encoding:(NSStringEncoding)encoding
           options:(NSStringEncodingConversionOptions)options
             range:(NSRange)range
    remainingRange:(NSRangePointer)rest {
    CFIndex done = CFStringGetBytes((CFStringRef)self, CFRangeMake(range.location, range.length),
                                    CFStringConvertNSStringEncodingToEncoding(encoding),
                                    options & NSStringEncodingConversionAllowLossy ? '?' : 0,
                                    (options & NSStringEncodingConversionExternalRepresentation) != 0, buffer,
                                    MIN(size, (NSUInteger)LONG_MAX), (CFIndex *)used);
    if (rest)
        *rest = NSMakeRange(range.location + done, range.length - done);
    return done > 0 || range.length == 0;
}

@end
