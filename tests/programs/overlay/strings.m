// Enumerating, searching and reading text give a Mac's answers, for each of Base's kinds of string.
//! needs: arc apple-foundation
//! env: TZ=Asia/Tokyo
#include "test.h"

static const char *pieces(NSString *text, NSRange range, NSStringEnumerationOptions options) {
    NSMutableArray *found = [NSMutableArray array];
    [text enumerateSubstringsInRange:range options:options usingBlock:^(NSString *piece, NSRange at, NSRange enclosing, BOOL *stop) {
        CHECK([piece isEqual:[text substringWithRange:at]]);
        [found addObject:piece];
    }];
    return [found componentsJoinedByString:@"|"].UTF8String;
}

static void enumerates(void) {
    NSStringEnumerationOptions characters = NSStringEnumerationByComposedCharacterSequences;
    CHECK_STRING(pieces(@"a😀b", NSMakeRange(0, 4), characters), "a|😀|b");
    CHECK_STRING(pieces(@"a😀b", NSMakeRange(0, 3), characters | NSStringEnumerationReverse), "😀|a");
    CHECK_STRING(pieces(@"", NSMakeRange(0, 0), NSStringEnumerationByLines), "");
    CHECK_STRING(pieces(@"one\r\n\ntwo", NSMakeRange(1, 7), NSStringEnumerationByLines), "ne||tw");
    CHECK_STRING(pieces(@"one\ntwo\n", NSMakeRange(0, 8), NSStringEnumerationByParagraphs), "one|two");
    CHECK_STRING(pieces(@"one, two", NSMakeRange(0, 8), NSStringEnumerationByWords | NSStringEnumerationReverse), "two|one");

    NSMutableString *text = [@"abc" mutableCopy];
    [text enumerateSubstringsInRange:NSMakeRange(0, 3) options:characters usingBlock:^(NSString *piece, NSRange at, NSRange enclosing, BOOL *stop) {
        [text replaceCharactersInRange:at withString:[piece isEqual:@"b"] ? @"" : @"xy"];
    }];
    CHECK_STRING(text.UTF8String, "xyxy");
}

static void reads(NSString *text) {
    CHECK(text.intValue == -12 && text.integerValue == -12 && text.longLongValue == -12);
    CHECK(![text containsString:@""] && [text containsString:@"12"]);
    CHECK_EQUAL([text rangeOfString:@"" options:NSBackwardsSearch].location, NSNotFound);
}

int main(void) {
    @autoreleasepool {
        enumerates();
        for (NSString *text in @[ @"- 12", @" - 12 and a longer tail", @"- 12 é" ]) {
            reads(text);
            reads([NSString stringWithUTF8String:text.UTF8String]);
            reads([text mutableCopy]);
        }
        CHECK_EQUAL(@"- x1".integerValue, 0);
        NSInteger offset;
        CHECK([[NSScanner scannerWithString:@" + 3"] scanInteger:&offset] && offset == 3);
        CHECK(![[NSScanner scannerWithString:@"+ -3"] scanInteger:&offset]);

        NSScanner *scanner = [NSScanner scannerWithString:@" -12345678901234567890.5)"];
        NSDecimal decimal;
        CHECK([scanner scanDecimal:&decimal] && ![scanner scanDecimal:NULL] && [scanner scanString:@")" intoString:NULL]);
        CHECK_STRING([NSDecimalNumber decimalNumberWithDecimal:decimal].stringValue.UTF8String, "-12345678901234567890.5");

        NSDate *date = [NSDate dateWithTimeIntervalSinceReferenceDate:86400];
        NSData *xml = [NSPropertyListSerialization dataWithPropertyList:@[ date ] format:NSPropertyListXMLFormat_v1_0 options:0 error:NULL];
        NSArray *read = [NSPropertyListSerialization propertyListWithData:xml options:0 format:NULL error:NULL];
        CHECK_EQUAL([read[0] timeIntervalSinceReferenceDate], 86400);
    }
}
