// The overlay answers for strings of one byte a character. Base answers for a subclass, and the two must agree.
//! needs: apple-foundation arc
#include "support/raises.h"
#include "test.h"

@interface Plain : NSString
@property NSString *text;
@end

@implementation Plain
- (NSUInteger)length { return _text.length; }
- (unichar)characterAtIndex:(NSUInteger)index { return [_text characterAtIndex:index]; }
@end

static NSString *plain(NSString *text) {
    Plain *string = [Plain alloc];
    string.text = text;
    return string;
}

// As a literal, and in each class that Base would choose for it.
static NSArray<NSString *> *formsOf(NSString *literal) {
    const char *bytes = literal.UTF8String;
    NSString *padded = [NSString stringWithFormat:@"<%@>", literal];
    return @[
        literal, @(bytes), [NSString stringWithFormat:@"%@", literal], [literal mutableCopy],
        [padded substringWithRange:NSMakeRange(1, literal.length)],
        [[NSString alloc] initWithBytesNoCopy:strdup(bytes) length:strlen(bytes) encoding:NSUTF8StringEncoding
                                 freeWhenDone:YES]
    ];
}

static BOOL isSame(NSString *a, NSString *b) {
    return a && b && strcmp(plain(a).UTF8String, plain(b).UTF8String) == 0;
}

static void checkOne(NSString *string, NSString *literal) {
    NSString *expected = plain(literal);
    CHECK(isSame(string, literal) && string.hash == expected.hash);
    CHECK(strcmp(string.UTF8String, literal.UTF8String) == 0);
    CHECK(isSame(string.lowercaseString, expected.lowercaseString));
    CHECK(isSame(string.uppercaseString, expected.uppercaseString));
    CHECK([[string dataUsingEncoding:NSUTF8StringEncoding] isEqual:[expected dataUsingEncoding:NSUTF8StringEncoding]]);
    CHECK(![string isEqual:nil] && ![string isEqual:@1] && ![string isEqual:NSString.class] && ![string isEqual:@[]]);
    unichar units[64];
    [string getCharacters:units range:NSMakeRange(0, string.length)];
    CHECK(isSame([NSString stringWithCharacters:units length:string.length], literal));
    for (NSUInteger i = 0; i <= string.length; i++) {
        CHECK(isSame([string substringFromIndex:i], [expected substringFromIndex:i]));
        CHECK(isSame([string substringToIndex:i], [expected substringToIndex:i]));
    }
}

static const NSUInteger options[] = {
    0,
    NSLiteralSearch,
    NSCaseInsensitiveSearch,
    NSBackwardsSearch,
    NSAnchoredSearch,
    NSAnchoredSearch | NSBackwardsSearch,
    NSCaseInsensitiveSearch | NSBackwardsSearch,
    NSCaseInsensitiveSearch | NSAnchoredSearch,
};

static void checkTwo(NSString *a, NSString *b) {
    BOOL isEqual = isSame(a, b);
    CHECK([a isEqual:b] == isEqual && [a isEqualToString:b] == isEqual);
    CHECK([a hasPrefix:b] == [plain(a) hasPrefix:plain(b)] && [a hasSuffix:b] == [plain(a) hasSuffix:plain(b)]);
    NSString *joined = [plain(a) stringByAppendingString:plain(b)];
    CHECK(isSame([a stringByAppendingString:b], joined));
    NSArray *parts = @[ a, b, a ];
    CHECK(isSame([parts componentsJoinedByString:b], [parts componentsJoinedByString:plain(b)]));
    NSMutableString *grown = [NSMutableString stringWithCapacity:12];
    [grown appendString:a];
    CHECK(grown.hash == a.hash);
    [grown appendString:b];
    CHECK(isSame(grown, joined) && grown.hash == joined.hash);
    for (NSUInteger trimmed = 0; trimmed < 2 && 2 * trimmed <= a.length; trimmed++) {
        NSRange range = NSMakeRange(trimmed, a.length - 2 * trimmed);
        for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
            CHECK([a compare:b options:options[i] range:range] == [plain(a) compare:plain(b) options:options[i] range:range]);
            CHECK(NSEqualRanges([a rangeOfString:b options:options[i] range:range],
                                [plain(a) rangeOfString:plain(b) options:options[i] range:range]));
        }
    }
}

static void checkLimits(NSString *string) {
    NSRange beyond = NSMakeRange(1, string.length), wrapped = {2, NSUIntegerMax};
    CHECK([RAISED([string characterAtIndex:string.length]).name isEqual:NSRangeException]);
    CHECK(RAISED([string getCharacters:(unichar[64]){} range:beyond]));
    CHECK(RAISED([string rangeOfString:@"a" options:0 range:beyond]));
    CHECK(RAISED([string rangeOfString:@"a" options:0 range:wrapped]));
    CHECK(RAISED([string compare:@"a" options:0 range:beyond]));
    CHECK(RAISED([string rangeOfString:(NSString *_Nonnull)nil]));
}

int main(void) {
    NSArray *literals = @[
        @"", @"a", @"A", @"_", @"e", @"ab", @"abab", @"eight ch", @"nine char", @"xAbaB[ab]abe", @"caf\u00e9",
        @"cafe", @"\u00c9a\u00e9ab", @"\u4e16ab"
    ];
    for (NSString *literal in literals) {
        for (NSString *string in formsOf(literal))
            @autoreleasepool {
                checkOne(string, literal);
                checkLimits(string);
                for (NSString *other in literals)
                    for (NSString *form in formsOf(other))
                        checkTwo(string, form);
            }
    }
    CHECK(@"caf\u00e9s".length == 5 && [@"caf\u00e9s" characterAtIndex:4] == 's' && [@"caf\u00e9s" characterAtIndex:2] == 'f');
    CHECK(![@"cafe\u0301" containsString:@"cafe"] && [@"a\0b" rangeOfString:@"b"].location == 2);
    CHECK([@"abc" rangeOfString:@"a" options:NSLiteralSearch | NSAnchoredSearch].length == 1);

    NSMutableString *endsInNUL = [@"abcdefgh\0" mutableCopy];
    NSString *tagged = [endsInNUL substringFromIndex:0];
    CHECK([plain(tagged) isEqual:endsInNUL] && tagged.hash == endsInNUL.hash);
    CHECK([@[ endsInNUL ].description containsString:@"h\0\""]);
    CHECK([@"hello" substringToIndex:2].smallestEncoding == NSASCIIStringEncoding);

    NSMutableString *doubled = [NSMutableString stringWithString:@"ab"];
    for (int i = 0; i < 5; i++)
        [doubled appendString:doubled];
    CHECK(doubled.length == 64 && [doubled componentsSeparatedByString:@"ab"].count == 33);
    return 0;
}
