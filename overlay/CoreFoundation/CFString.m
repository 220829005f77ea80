// Making, reading, searching and changing strings. Their bytes are CFStringEncoding.m's job.
#include "bridge.h"

OX_BRIDGE(CFString, NSString)

static NSRange whole(CFStringRef string) {
    return NSMakeRange(0, CFStringGetLength(string));
}

// The other flags have Foundation's values. Its search is not literal unless asked to be.
static NSUInteger searchOptions(CFStringCompareFlags flags) {
    NSUInteger shared = flags & ~(kCFCompareNonliteral | kCFCompareLocalized);
    return flags & kCFCompareNonliteral ? shared : shared | NSLiteralSearch;
}

static Boolean report(NSRange range, CFRange *found) {
    if (range.length && found)
        *found = OXFound(range);
    return range.length > 0;
}

CFStringRef CFStringCreateWithCharacters(CFAllocatorRef allocator, const UniChar *units, CFIndex length) {
    return (CFStringRef)[[NSString alloc] initWithCharacters:units length:length];
}

// "No copy" only permits sharing the buffer, and Base would mostly convert it anyway.
CFStringRef CFStringCreateWithCharactersNoCopy(CFAllocatorRef allocator, const UniChar *units, CFIndex length,
                                               CFAllocatorRef deallocator) {
    CFStringRef string = CFStringCreateWithCharacters(allocator, units, length);
    if (string)
        CFAllocatorDeallocate(deallocator, (void *)units);
    return string;
}

CFStringRef CFStringCreateWithFormatAndArguments(CFAllocatorRef allocator, CFDictionaryRef options, CFStringRef format,
                                                 va_list arguments) {
    return (CFStringRef)OX_POOLED([[NSString alloc] initWithFormat:(NSString *)format arguments:arguments]);
}

CFStringRef CFStringCreateWithFormat(CFAllocatorRef allocator, CFDictionaryRef options, CFStringRef format, ...) {
    va_list arguments;
    va_start(arguments, format);
    CFStringRef string = CFStringCreateWithFormatAndArguments(allocator, options, format, arguments);
    va_end(arguments);
    return string;
}

CFStringRef CFStringCreateWithSubstring(CFAllocatorRef allocator, CFStringRef string, CFRange range) {
    return OX_OWNED([(NSString *)string substringWithRange:OXRange(range)]);
}

CFStringRef CFStringCreateByCombiningStrings(CFAllocatorRef allocator, CFArrayRef strings, CFStringRef separator) {
    return OX_OWNED([(NSArray *)strings componentsJoinedByString:(NSString *)separator]);
}

CFArrayRef CFStringCreateArrayBySeparatingStrings(CFAllocatorRef allocator, CFStringRef string, CFStringRef separator) {
    return OX_OWNED([(NSString *)string componentsSeparatedByString:(NSString *)separator]);
}

CFStringRef CFStringCreateCopy(CFAllocatorRef allocator, CFStringRef string) {
    return (CFStringRef)[(NSString *)string copy];
}

CFMutableStringRef CFStringCreateMutable(CFAllocatorRef allocator, CFIndex capacity) {
    return (CFMutableStringRef)[NSMutableString new];
}

CFMutableStringRef CFStringCreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity, CFStringRef string) {
    return (CFMutableStringRef)[(NSString *)string mutableCopy];
}

CFIndex CFStringGetLength(CFStringRef string) {
    return [(NSString *)string length];
}

UniChar CFStringGetCharacterAtIndex(CFStringRef string, CFIndex index) {
    return [(NSString *)string characterAtIndex:index];
}

void CFStringGetCharacters(CFStringRef string, CFRange range, UniChar *buffer) {
    [(NSString *)string getCharacters:buffer range:OXRange(range)];
}

SInt32 CFStringGetIntValue(CFStringRef string) {
    long long value = OX_POOLED([(NSString *)string longLongValue]);
    return value > INT32_MAX ? INT32_MAX : value < INT32_MIN ? INT32_MIN : (SInt32)value;
}

double CFStringGetDoubleValue(CFStringRef string) {
    return OX_POOLED([(NSString *)string doubleValue]);
}

CFComparisonResult CFStringCompareWithOptions(CFStringRef first, CFStringRef second, CFRange rangeOfFirst,
                                              CFStringCompareFlags options) {
    NSString *string = (NSString *)first, *other = (NSString *)second;
    NSUInteger mask = searchOptions(options);
    if (!(options & (kCFCompareLocalized | kCFCompareNumerically)))
        return (CFComparisonResult)[string compare:other options:mask range:OXRange(rangeOfFirst)];
    @autoreleasepool {
        // Base compares numbers only when it collates, which a literal comparison does not.
        NSLocale *locale = options & kCFCompareLocalized ? NSLocale.currentLocale : nil;
        mask &= ~NSLiteralSearch;
        return (CFComparisonResult)[string compare:other options:mask range:OXRange(rangeOfFirst) locale:locale];
    }
}

CFComparisonResult CFStringCompare(CFStringRef first, CFStringRef second, CFStringCompareFlags options) {
    return CFStringCompareWithOptions(first, second, OXFound(whole(first)), options);
}

Boolean CFStringHasPrefix(CFStringRef string, CFStringRef prefix) {
    return CFStringFind(string, prefix, kCFCompareAnchored).length > 0;
}

Boolean CFStringHasSuffix(CFStringRef string, CFStringRef suffix) {
    return CFStringFind(string, suffix, kCFCompareAnchored | kCFCompareBackwards).length > 0;
}

Boolean CFStringFindWithOptions(CFStringRef string, CFStringRef sought, CFRange range, CFStringCompareFlags options,
                                CFRange *found) {
    NSUInteger mask = searchOptions(options);
    return report([(NSString *)string rangeOfString:(NSString *)sought options:mask range:OXRange(range)], found);
}

CFRange CFStringFind(CFStringRef string, CFStringRef sought, CFStringCompareFlags options) {
    CFRange found = {kCFNotFound, 0};
    CFStringFindWithOptions(string, sought, OXFound(whole(string)), options, &found);
    return found;
}

Boolean CFStringFindCharacterFromSet(CFStringRef string, CFCharacterSetRef set, CFRange range,
                                     CFStringCompareFlags options, CFRange *found) {
    // Base ignores the anchor.
    if (options & kCFCompareAnchored && range.length > 0)
        range = CFRangeMake(options & kCFCompareBackwards ? range.location + range.length - 1 : range.location, 1);
    return report([(NSString *)string rangeOfCharacterFromSet:(NSCharacterSet *)set
                                                      options:searchOptions(options)
                                                        range:OXRange(range)],
                  found);
}

CFRange CFStringGetRangeOfComposedCharactersAtIndex(CFStringRef string, CFIndex index) {
    return OXFound([(NSString *)string rangeOfComposedCharacterSequenceAtIndex:index]);
}

void CFStringGetLineBounds(CFStringRef string, CFRange range, CFIndex *start, CFIndex *end, CFIndex *contentsEnd) {
    [(NSString *)string getLineStart:(NSUInteger *)start
                                 end:(NSUInteger *)end
                         contentsEnd:(NSUInteger *)contentsEnd
                            forRange:OXRange(range)];
}

void CFStringAppend(CFMutableStringRef string, CFStringRef suffix) {
    [(NSMutableString *)string appendString:(NSString *)suffix];
}

static void appendAndRelease(CFMutableStringRef string, CFStringRef suffix) {
    if (suffix) {
        CFStringAppend(string, suffix);
        CFRelease(suffix);
    }
}

void CFStringAppendCharacters(CFMutableStringRef string, const UniChar *units, CFIndex length) {
    appendAndRelease(string, CFStringCreateWithCharacters(NULL, units, length));
}

void CFStringAppendCString(CFMutableStringRef string, const char *text, CFStringEncoding encoding) {
    appendAndRelease(string, CFStringCreateWithCString(NULL, text, encoding));
}

void CFStringAppendFormatAndArguments(CFMutableStringRef string, CFDictionaryRef options, CFStringRef format,
                                      va_list arguments) {
    appendAndRelease(string, CFStringCreateWithFormatAndArguments(NULL, options, format, arguments));
}

void CFStringAppendFormat(CFMutableStringRef string, CFDictionaryRef options, CFStringRef format, ...) {
    va_list arguments;
    va_start(arguments, format);
    CFStringAppendFormatAndArguments(string, options, format, arguments);
    va_end(arguments);
}

void CFStringInsert(CFMutableStringRef string, CFIndex index, CFStringRef inserted) {
    [(NSMutableString *)string insertString:(NSString *)inserted atIndex:index];
}

void CFStringDelete(CFMutableStringRef string, CFRange range) {
    [(NSMutableString *)string deleteCharactersInRange:OXRange(range)];
}

void CFStringReplace(CFMutableStringRef string, CFRange range, CFStringRef replacement) {
    [(NSMutableString *)string replaceCharactersInRange:OXRange(range) withString:(NSString *)replacement];
}

void CFStringReplaceAll(CFMutableStringRef string, CFStringRef replacement) {
    [(NSMutableString *)string setString:(NSString *)replacement];
}

CFIndex CFStringFindAndReplace(CFMutableStringRef string, CFStringRef sought, CFStringRef replacement, CFRange range,
                               CFStringCompareFlags options) {
    return [(NSMutableString *)string replaceOccurrencesOfString:(NSString *)sought
                                                      withString:(NSString *)replacement
                                                         options:searchOptions(options)
                                                           range:OXRange(range)];
}

static void become(CFMutableStringRef string, NSString * (^changed)(NSString *text)) {
    @autoreleasepool {
        CFStringReplaceAll(string, (CFStringRef)changed([[(NSString *)string copy] autorelease]));
    }
}

void CFStringPad(CFMutableStringRef string, CFStringRef padding, CFIndex length, CFIndex indexInPadding) {
    become(string, ^(NSString *text) {
        if (length <= text.length)
            return [text substringToIndex:length];
        return [text stringByPaddingToLength:length withString:(NSString *)padding startingAtIndex:indexInPadding];
    });
}

void CFStringTrim(CFMutableStringRef string, CFStringRef unwanted) {
    CFRange rest = OXFound(whole(string)), found;
    while (CFStringFindWithOptions(string, unwanted, rest, kCFCompareAnchored, &found))
        rest = CFRangeMake(rest.location + found.length, rest.length - found.length);
    while (CFStringFindWithOptions(string, unwanted, rest, kCFCompareAnchored | kCFCompareBackwards, &found))
        rest.length -= found.length;
    become(string, ^(NSString *text) {
        return [text substringWithRange:OXRange(rest)];
    });
}

void CFStringTrimWhitespace(CFMutableStringRef string) {
    become(string, ^(NSString *text) {
        return [text stringByTrimmingCharactersInSet:NSCharacterSet.whitespaceAndNewlineCharacterSet];
    });
}

void CFStringNormalize(CFMutableStringRef string, CFStringNormalizationForm form) {
    become(string, ^(NSString *text) {
        switch (form) {
        case kCFStringNormalizationFormD: return text.decomposedStringWithCanonicalMapping;
        case kCFStringNormalizationFormKD: return text.decomposedStringWithCompatibilityMapping;
        case kCFStringNormalizationFormC: return text.precomposedStringWithCanonicalMapping;
        case kCFStringNormalizationFormKC: return text.precomposedStringWithCompatibilityMapping;
        }
        OXMisuse("CFStringNormalize", "there is no such form");
    });
}
