// Changes of case and of script, which ICU makes. Base has neither transforms nor any locale's rules for case.
#include "bridge.h"

#include <unicode/uchar.h>
#include <unicode/ustring.h>
#include <unicode/utrans.h>

#define TRANSFORM(Name, identifier)                                 \
    const CFStringRef kCFStringTransform##Name = CFSTR(identifier); \
    NSString *const NSStringTransform##Name = @identifier;

TRANSFORM(StripCombiningMarks, "NFD; [:Mark:] Remove; NFC")
TRANSFORM(StripDiacritics, "NFD; [:Nonspacing Mark:] Remove; NFC")
TRANSFORM(ToLatin, "Any-Latin")
TRANSFORM(MandarinLatin, "Han-Latin")
TRANSFORM(FullwidthHalfwidth, "Fullwidth-Halfwidth")
TRANSFORM(HiraganaKatakana, "Hiragana-Katakana")
TRANSFORM(LatinKatakana, "Latin-Katakana")
TRANSFORM(LatinHiragana, "Latin-Hiragana")
TRANSFORM(LatinHangul, "Latin-Hangul")
TRANSFORM(LatinArabic, "Latin-Arabic")
TRANSFORM(LatinHebrew, "Latin-Hebrew")
TRANSFORM(LatinThai, "Latin-Thai")
TRANSFORM(LatinCyrillic, "Latin-Cyrillic")
TRANSFORM(LatinGreek, "Latin-Greek")
TRANSFORM(ToXMLHex, "[^\\u0020-\\u007e]; Any-Hex/XML")
TRANSFORM(ToUnicodeName, "[^\\u0020-\\u007e]; Any-Name")

static UChar *unitsOf(NSString *string, NSUInteger room) {
    UChar *units = [[NSMutableData dataWithLength:room * sizeof(UChar)] mutableBytes];
    [string getCharacters:units range:NSMakeRange(0, string.length)];
    return units;
}

// `change` gets the text in a buffer of `room` units, and returns the length that it leaves there.
static NSString *changed(NSString *string, int32_t (^change)(UChar *units, int32_t length, int32_t room, UErrorCode *)) {
    for (int32_t length = string.length, room = length + 16;; room *= 4) {
        UErrorCode error = U_ZERO_ERROR;
        UChar *units = unitsOf(string, room);
        int32_t result = change(units, length, room, &error);
        if (error != U_BUFFER_OVERFLOW_ERROR || room > INT32_MAX / 4)
            return U_SUCCESS(error) ? [NSString stringWithCharacters:units length:result] : nil;
    }
}

@implementation NSString (OXTransforms)

- (NSString *)stringByApplyingTransform:(NSString *)name reverse:(BOOL)reverse {
    UErrorCode error = U_ZERO_ERROR;
    UTransliterator *transform = utrans_openU(unitsOf(name, name.length + 1), name.length,
                                              reverse ? UTRANS_REVERSE : UTRANS_FORWARD, NULL, 0, NULL, &error);
    if (U_FAILURE(error))
        return nil;
    NSString *result = changed(self, ^(UChar *units, int32_t length, int32_t room, UErrorCode *error) {
        int32_t limit = length;
        utrans_transUChars(transform, units, &length, room, 0, &limit, error);
        return length;
    });
    utrans_close(transform);
    return result;
}

static const char *nameOf(NSLocale *locale) {
    return locale.localeIdentifier.UTF8String ?: "";
}

- (NSString *)stringByFoldingWithOptions:(NSStringCompareOptions)options locale:(NSLocale *)locale {
    NSString *text = [NSString stringWithString:self];
    if (options & NSWidthInsensitiveSearch)
        text = [text stringByApplyingTransform:@"[\\uff00-\\uffef] NFKC" reverse:NO];
    if (options & NSCaseInsensitiveSearch) {
        NSString *language = [locale objectForKey:NSLocaleLanguageCode];
        BOOL hasDotlessI = [language isEqual:@"tr"] || [language isEqual:@"az"];
        text = changed(text, ^(UChar *units, int32_t length, int32_t room, UErrorCode *error) {
            return u_strFoldCase(units, room, units, length, hasDotlessI ? U_FOLD_CASE_EXCLUDE_SPECIAL_I : 0, error);
        });
    }
    // The marks of other scripts are letters in their own right.
    if (options & NSDiacriticInsensitiveSearch)
        text = [text stringByApplyingTransform:@"NFD; [\\u0300-\\u036f] Remove; NFC" reverse:NO];
    return text;
}

- (NSString *)lowercaseStringWithLocale:(NSLocale *)locale {
    return changed(self, ^(UChar *units, int32_t length, int32_t room, UErrorCode *error) {
        return u_strToLower(units, room, units, length, nameOf(locale), error);
    });
}

- (NSString *)uppercaseStringWithLocale:(NSLocale *)locale {
    return changed(self, ^(UChar *units, int32_t length, int32_t room, UErrorCode *error) {
        return u_strToUpper(units, room, units, length, nameOf(locale), error);
    });
}

- (NSString *)capitalizedStringWithLocale:(NSLocale *)locale {
    return changed(self, ^(UChar *units, int32_t length, int32_t room, UErrorCode *error) {
        return u_strToTitle(units, room, units, length, NULL, nameOf(locale), error);
    });
}

@end

Boolean CFStringTransform(CFMutableStringRef string, CFRange *range, CFStringRef transform, Boolean reverse) {
    @autoreleasepool {
        CFRange part = range ? *range : CFRangeMake(0, CFStringGetLength(string));
        NSString *text = [(NSString *)string substringWithRange:OXRange(part)];
        NSString *result = [text stringByApplyingTransform:(NSString *)transform reverse:reverse];
        if (!result)
            return false;
        CFStringReplace(string, part, (CFStringRef)result);
        if (range)
            range->length = result.length;
        return true;
    }
}

void CFStringFold(CFMutableStringRef string, CFStringCompareFlags flags, CFLocaleRef locale) {
    @autoreleasepool {
        CFStringReplaceAll(string, (CFStringRef)[(NSString *)string stringByFoldingWithOptions:flags locale:(id)locale]);
    }
}

static void changeCase(CFMutableStringRef string, SEL method, CFLocaleRef locale) {
    @autoreleasepool {
        CFStringReplaceAll(string, (CFStringRef)[(NSString *)string performSelector:method withObject:(id)locale]);
    }
}

void CFStringLowercase(CFMutableStringRef string, CFLocaleRef locale) {
    changeCase(string, @selector(lowercaseStringWithLocale:), locale);
}

void CFStringUppercase(CFMutableStringRef string, CFLocaleRef locale) {
    changeCase(string, @selector(uppercaseStringWithLocale:), locale);
}

void CFStringCapitalize(CFMutableStringRef string, CFLocaleRef locale) {
    changeCase(string, @selector(capitalizedStringWithLocale:), locale);
}
