// ICU finds the boundaries, but for those of paragraphs.
#include "bridge.h"

#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/utf16.h>

@interface OXStringTokenizer : NSObject {
@public
    CFOptionFlags unit;
    UBreakIterator *breaks;
    NSString *text;
    // The iterator reads these, and does not copy them.
    UChar *units;
    // Where `text` starts in the caller's string.
    CFIndex origin;
    NSUInteger next;
    CFRange token;
}
@end

@implementation OXStringTokenizer

- (void)dealloc {
    ubrk_close(breaks);
    free(units);
    [text release];
    [super dealloc];
}

- (CFStringTokenizerTokenType)typeOfWord:(NSRange)word {
    CFStringTokenizerTokenType type = kCFStringTokenizerTokenNormal;
    if (ubrk_getRuleStatus(breaks) >= UBRK_WORD_KANA)
        type |= kCFStringTokenizerTokenIsCJWordMask;
    for (NSUInteger at = word.location; at < NSMaxRange(word);) {
        UChar32 character;
        U16_NEXT(units, at, NSMaxRange(word), character);
        if (u_isdigit(character))
            type |= kCFStringTokenizerTokenHasHasNumbersMask;
        else if (!(U_GET_GC_MASK(character) & (U_GC_L_MASK | U_GC_M_MASK)))
            type |= kCFStringTokenizerTokenHasNonLettersMask;
    }
    return type;
}

// Moves past the piece of text that holds `index`, which is a token unless it lies between words.
- (CFStringTokenizerTokenType)takePieceAt:(NSUInteger)index {
    token = CFRangeMake(kCFNotFound, 0);
    if (index >= text.length)
        return kCFStringTokenizerTokenNone;
    NSRange piece;
    CFStringTokenizerTokenType type = kCFStringTokenizerTokenNormal;
    if (unit == kCFStringTokenizerUnitParagraph) {
        piece = OX_POOLED([text paragraphRangeForRange:NSMakeRange(index, 0)]);
    } else {
        piece.location = ubrk_preceding(breaks, ubrk_following(breaks, index));
        piece.length = ubrk_next(breaks) - piece.location;
    }
    next = NSMaxRange(piece);
    if (unit == kCFStringTokenizerUnitWord && ubrk_getRuleStatus(breaks) < UBRK_WORD_NONE_LIMIT)
        return kCFStringTokenizerTokenNone;
    if (unit == kCFStringTokenizerUnitWord || unit == kCFStringTokenizerUnitWordBoundary)
        type = [self typeOfWord:piece];
    token = CFRangeMake(origin + piece.location, piece.length);
    return type;
}

@end

OX_BRIDGE(CFStringTokenizer, OXStringTokenizer)

CFStringTokenizerRef CFStringTokenizerCreate(CFAllocatorRef allocator, CFStringRef string, CFRange range,
                                             CFOptionFlags options, CFLocaleRef locale) {
    // The higher bits ask for attributes of tokens.
    CFOptionFlags unit = options & 0xffff;
    UBreakIteratorType kind = unit == kCFStringTokenizerUnitSentence    ? UBRK_SENTENCE
                              : unit == kCFStringTokenizerUnitLineBreak ? UBRK_LINE
                                                                        : UBRK_WORD;
    UErrorCode error = U_ZERO_ERROR;
    UBreakIterator *breaks = OX_POOLED(ubrk_open(kind, [(NSLocale *)locale localeIdentifier].UTF8String ?: "", NULL, 0, &error));
    if (U_FAILURE(error))
        return NULL;
    OXStringTokenizer *tokenizer = [OXStringTokenizer new];
    tokenizer->unit = unit;
    tokenizer->breaks = breaks;
    CFStringTokenizerSetString((CFStringTokenizerRef)tokenizer, string, range);
    return (CFStringTokenizerRef)tokenizer;
}

void CFStringTokenizerSetString(CFStringTokenizerRef reference, CFStringRef string, CFRange range) {
    OXStringTokenizer *tokenizer = (id)reference;
    NSString *text = OX_OWNED([(NSString *)string substringWithRange:OXRange(range)]);
    UChar *units = calloc(text.length + 1, sizeof(UChar));
    [text getCharacters:units range:NSMakeRange(0, text.length)];
    UErrorCode error = U_ZERO_ERROR;
    ubrk_setText(tokenizer->breaks, units, text.length, &error);
    [tokenizer->text release];
    free(tokenizer->units);
    tokenizer->text = text;
    tokenizer->units = units;
    tokenizer->origin = range.location;
    tokenizer->next = 0;
    tokenizer->token = CFRangeMake(kCFNotFound, 0);
}

CFStringTokenizerTokenType CFStringTokenizerAdvanceToNextToken(CFStringTokenizerRef reference) {
    OXStringTokenizer *tokenizer = (id)reference;
    CFStringTokenizerTokenType type;
    do
        type = [tokenizer takePieceAt:tokenizer->next];
    while (type == kCFStringTokenizerTokenNone && tokenizer->next < tokenizer->text.length);
    return type;
}

CFStringTokenizerTokenType CFStringTokenizerGoToTokenAtIndex(CFStringTokenizerRef reference, CFIndex index) {
    OXStringTokenizer *tokenizer = (id)reference;
    return [tokenizer takePieceAt:index - tokenizer->origin];
}

CFRange CFStringTokenizerGetCurrentTokenRange(CFStringTokenizerRef reference) {
    return ((OXStringTokenizer *)reference)->token;
}
