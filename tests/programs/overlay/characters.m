// Emoji, capitals and lengths in bytes, and formatters as NSFormatters.
//! needs: apple-foundation arc
#include "test.h"

static void characters(NSString *(^make)(NSString *)) {
    NSArray *expected = @[ @"a", @"👨‍👩‍👧", @"👍🏽", @"🇫🇷", @"🇯🇵", @"1️⃣", @"e\u0301", @"😀", @"😀" ];
    NSString *text = make([expected componentsJoinedByString:@""]);
    NSUInteger start = 0;
    for (NSString *character in expected) {
        for (NSUInteger index = start; index < start + character.length; index++)
            CHECK(NSEqualRanges([text rangeOfComposedCharacterSequenceAtIndex:index], NSMakeRange(start, character.length)));
        start += character.length;
    }
    CHECK([make(@"x👍🏽y") rangeOfString:@"👍🏽"].location == 1 && [make(@"👍🏽a") compare:@"👍🏽b"] == NSOrderedAscending);
    CHECK([make(@"é😀") lengthOfBytesUsingEncoding:NSUTF16StringEncoding] == 6 && [make(@"é😀") lengthOfBytesUsingEncoding:NSUTF32StringEncoding] == 8);
    CHECK([make(@"not a tagged one") lengthOfBytesUsingEncoding:NSUTF16StringEncoding] == 32);
    CHECK([make(@"é😀") lengthOfBytesUsingEncoding:NSUTF8StringEncoding] == 6 && ![make(@"é") lengthOfBytesUsingEncoding:NSASCIIStringEncoding]);
    CHECK_STRING(make(@"don't well-KNOWN (éTÉ) 😀a ßß ΣΣ").capitalizedString.UTF8String, "Don't Well-Known (Été) 😀A Ssß Σς");
    CHECK_STRING(make(@"straße ﬁn").uppercaseString.UTF8String, "STRASSE FIN");
    CHECK_STRING(make(@"ΟΔΟΣ 𐐀").lowercaseString.UTF8String, "οδος 𐐨");
}

static void formatters(void) {
    NSDateFormatter *dates = [NSDateFormatter new];
    dates.timeZone = [NSTimeZone timeZoneForSecondsFromGMT:0];
    dates.dateFormat = @"yyyy-MM-dd HH:mm";
    NSDate *date = [NSDate dateWithTimeIntervalSince1970:60], *read;
    CHECK([[dates stringForObjectValue:date] isEqual:@"1970-01-01 00:01"] && ![dates stringForObjectValue:@1]);
    CHECK([dates getObjectValue:&read forString:@"1970-01-01 00:01" errorDescription:NULL] && [read isEqual:date]);

    NSNumberFormatter *numbers = [NSNumberFormatter new];
    CHECK(![numbers stringForObjectValue:@"text"] && ![numbers numberFromString:@"3foo"] && ![numbers numberFromString:@""]);
    CHECK([numbers numberFromString:@"1"] != (id)kCFBooleanTrue && [numbers numberFromString:@" 9007199254740993"].longLongValue == 9007199254740993);
    numbers.locale = [NSLocale localeWithLocaleIdentifier:@"de_DE"];
    numbers.numberStyle = NSNumberFormatterDecimalStyle;
    CHECK([[numbers numberFromString:@"2,5"] isEqual:@2.5]);
}

int main(void) {
    @autoreleasepool {
        characters(^(NSString *text) { return text; });
        characters(^(NSString *text) { return [NSString stringWithUTF8String:text.UTF8String]; });
        characters(^(NSString *text) { return (NSString *)[text mutableCopy]; });
        formatters();
    }
}
