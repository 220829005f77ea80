// The overlay fills in the simplest formats. Base does for a mutable string, and the two must agree.
//! needs: apple-foundation arc
#include "test.h"
#include <limits.h>

@interface Nameless : NSObject
@end

@implementation Nameless
- (NSString *)description { return nil; }
@end

static NSString *formatted(NSString *format, ...) {
    va_list arguments, copy;
    va_start(arguments, format);
    va_copy(copy, arguments);
    NSString *ours = [[NSString alloc] initWithFormat:format arguments:arguments];
    NSString *bases = [[NSMutableString alloc] initWithFormat:format arguments:copy];
    va_end(copy);
    va_end(arguments);
    CHECK([ours isEqual:bases] && ![ours isKindOfClass:NSMutableString.class]);
    return ours;
}

int main(void) {
    @autoreleasepool {
        CHECK([formatted(@"%d|%i|%u", INT_MIN, 0, UINT_MAX) isEqual:@"-2147483648|0|4294967295"]);
        CHECK([formatted(@"%ld %llu", LONG_MIN, ULLONG_MAX) isEqual:@"-9223372036854775808 18446744073709551615"]);
        CHECK([formatted(@"%@%@%s%@", nil, [Nameless new], "", @1.5) isEqual:@"(null)(null)1.5"]);
        CHECK([formatted(@"a %@ %d %@.", @"\u4e16", 7, @"\u00e9") isEqual:@"a \u4e16 7 \u00e9."]);
        CHECK([formatted(@"%d%% %3d %.1f", 1, 2, 3.0) isEqual:@"1%   2 3.0"]);
        NSString *longText = [@"" stringByPaddingToLength:1020 withString:@"abc" startingAtIndex:0];
        CHECK(formatted(@"%@%d%s", longText, 12345, longText.UTF8String).length == 2045);
        CHECK(formatted(@"%@%d", longText, 1234).length == 1024);
        formatted(@"%d %d %d %d %d %d %d %d %d %d %d %d %d", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13);
        formatted(@"%s %s %@", NULL, "caf\xc3\xa9", @[ @1, @"two" ]);
        for (NSString *odd in @[ @"", @"plain", @"ends\0here", @"\u00e9" ])
            formatted(odd);

        NSMutableString *text = [@"ab" mutableCopy];
        [text appendFormat:@"%@-%d", text, 1];
        [text appendFormat:@"%C%C%.1f", 0xd83d, 0xde00, 0.5];
        CHECK([text isEqual:@"abab-1\U0001F6000.5"]);
    }
    return 0;
}
