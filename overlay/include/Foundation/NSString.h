#include_next <Foundation/NSString.h>

/* The methods that come with Core Foundation's strings. */
#if defined(OXOBJC_ABI_APPLE) && !defined(OXOBJC_NSSTRING_H)
#  define OXOBJC_NSSTRING_H

@interface NSString (OXBytes)
- (BOOL)getBytes:(void *)buffer
         maxLength:(NSUInteger)size
        usedLength:(NSUInteger *)used
          encoding:(NSStringEncoding)encoding
           options:(NSStringEncodingConversionOptions)options
             range:(NSRange)range
    remainingRange:(NSRangePointer)rest;
@end

@class NSLocale;

typedef NSString *NSStringTransform;
FOUNDATION_EXPORT const NSStringTransform NSStringTransformStripCombiningMarks, NSStringTransformStripDiacritics,
    NSStringTransformToLatin, NSStringTransformMandarinLatin, NSStringTransformFullwidthHalfwidth,
    NSStringTransformHiraganaKatakana, NSStringTransformLatinKatakana, NSStringTransformLatinHiragana,
    NSStringTransformLatinHangul, NSStringTransformLatinArabic, NSStringTransformLatinHebrew,
    NSStringTransformLatinThai, NSStringTransformLatinCyrillic, NSStringTransformLatinGreek,
    NSStringTransformToXMLHex, NSStringTransformToUnicodeName;

@interface NSString (OXTransforms)
- (NSString *)stringByApplyingTransform:(NSStringTransform)transform reverse:(BOOL)reverse;
- (NSString *)stringByFoldingWithOptions:(NSStringCompareOptions)options locale:(NSLocale *)locale;
- (NSString *)lowercaseStringWithLocale:(NSLocale *)locale;
- (NSString *)uppercaseStringWithLocale:(NSLocale *)locale;
- (NSString *)capitalizedStringWithLocale:(NSLocale *)locale;
@end

#endif
