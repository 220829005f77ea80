// Splitting text into tokens, and folding it.
//! needs: apple-foundation
#include "support/checks.h"

// The tokens of all but the first character, each followed by `|`.
static void check_tokens(CFStringRef text, CFOptionFlags unit, CFStringRef expected) {
    CFRange rest = CFRangeMake(1, CFStringGetLength(text) - 1);
    CFStringTokenizerRef tokenizer = CFStringTokenizerCreate(NULL, text, rest, unit, NULL);
    CFMutableStringRef found = CFStringCreateMutable(NULL, 0);
    while (CFStringTokenizerAdvanceToNextToken(tokenizer)) {
        CFStringRef token = CFStringCreateWithSubstring(NULL, text, CFStringTokenizerGetCurrentTokenRange(tokenizer));
        CFStringAppendFormat(found, NULL, CFSTR("%@|"), token);
        CFRelease(token);
    }
    CHECK(CFEqual(found, expected));
    CHECK_EQUAL(CFStringTokenizerGetCurrentTokenRange(tokenizer).location, kCFNotFound);
    CFRelease(found);
    CFRelease(tokenizer);
}

static void check_fold(CFStringRef text, CFStringCompareFlags flags, CFStringRef expected) {
    CFMutableStringRef folded = CFStringCreateMutableCopy(NULL, 0, text);
    CFStringFold(folded, flags, NULL);
    CHECK(CFEqual(folded, expected));
    CFRelease(folded);
}

int main(void) {
    CFStringRef text = CFSTR("xIt's  caf\u00e9 42. No\n\U00010400b!");
    check_tokens(text, kCFStringTokenizerUnitWord, CFSTR("It's|caf\u00e9|42|No|\U00010400b|"));
    check_tokens(text, kCFStringTokenizerUnitSentence, CFSTR("It's  caf\u00e9 42. |No\n|\U00010400b!|"));
    check_tokens(text, kCFStringTokenizerUnitParagraph, CFSTR("It's  caf\u00e9 42. No\n|\U00010400b!|"));
    check_tokens(CFSTR("xa, b"), kCFStringTokenizerUnitWordBoundary, CFSTR("a|,| |b|"));
    check_tokens(CFSTR("x"), kCFStringTokenizerUnitWord, CFSTR(""));

    CFStringTokenizerRef words = CFStringTokenizerCreate(NULL, NULL, CFRangeMake(0, 0), kCFStringTokenizerUnitWord, NULL);
    CFStringTokenizerSetString(words, text, CFRangeMake(0, CFStringGetLength(text)));
    CHECK_EQUAL(CFStringTokenizerGoToTokenAtIndex(words, 5), kCFStringTokenizerTokenNone);
    CHECK_EQUAL(CFStringTokenizerGoToTokenAtIndex(words, 9), kCFStringTokenizerTokenNormal);
    CHECK_EQUAL(CFStringTokenizerGetCurrentTokenRange(words).location, 7);
    CHECK(CFStringTokenizerAdvanceToNextToken(words) & kCFStringTokenizerTokenHasHasNumbersMask);
    CFRelease(words);

    // The mark that voices a kana makes another letter, and stays.
    CFStringRef mixed = CFSTR("Jos\u00e9 \uff21\u00df \u304c");
    check_fold(mixed, kCFCompareDiacriticInsensitive, CFSTR("Jose \uff21\u00df \u304c"));
    check_fold(mixed, kCFCompareCaseInsensitive | kCFCompareWidthInsensitive, CFSTR("jos\u00e9 ass \u304c"));
    check_fold(mixed, 0, mixed);
}
