/* Splits text into words, sentences or lines, by Unicode's rules. */
#ifndef OXOBJC_ABI_APPLE
#  include_next <CoreFoundation/CFStringTokenizer.h>
#elif !defined(OXOBJC_CFSTRINGTOKENIZER_H)
#define OXOBJC_CFSTRINGTOKENIZER_H

#include <CoreFoundation/CFLocale.h>
#include <CoreFoundation/CFString.h>

CF_EXTERN_C_BEGIN
CF_IMPLICIT_BRIDGING_ENABLED

typedef struct CF_BRIDGED_MUTABLE_TYPE(id) __CFStringTokenizer *CFStringTokenizerRef;

enum {
    kCFStringTokenizerUnitWord = 0,
    kCFStringTokenizerUnitSentence = 1,
    kCFStringTokenizerUnitParagraph = 2,
    kCFStringTokenizerUnitLineBreak = 3,
    /* The words, and also what lies between them. */
    kCFStringTokenizerUnitWordBoundary = 4
};

typedef CF_OPTIONS(CFOptionFlags, CFStringTokenizerTokenType) {
    kCFStringTokenizerTokenNone = 0,
    kCFStringTokenizerTokenNormal = 1,
    kCFStringTokenizerTokenHasHasNumbersMask = 1 << 3,
    kCFStringTokenizerTokenHasNonLettersMask = 1 << 4,
    kCFStringTokenizerTokenIsCJWordMask = 1 << 5
};

CF_EXPORT CFTypeID CFStringTokenizerGetTypeID(void);
CF_EXPORT CFStringTokenizerRef CFStringTokenizerCreate(CFAllocatorRef allocator, CFStringRef string, CFRange range,
                                                       CFOptionFlags unit, CFLocaleRef locale);
CF_EXPORT void CFStringTokenizerSetString(CFStringTokenizerRef tokenizer, CFStringRef string, CFRange range);
CF_EXPORT CFStringTokenizerTokenType CFStringTokenizerAdvanceToNextToken(CFStringTokenizerRef tokenizer);
CF_EXPORT CFStringTokenizerTokenType CFStringTokenizerGoToTokenAtIndex(CFStringTokenizerRef tokenizer, CFIndex index);
CF_EXPORT CFRange CFStringTokenizerGetCurrentTokenRange(CFStringTokenizerRef tokenizer);

CF_IMPLICIT_BRIDGING_DISABLED
CF_EXTERN_C_END

#endif
