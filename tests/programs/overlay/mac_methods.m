// The Mac's smaller methods of text, collections and the process.
//! needs: apple-foundation arc
#include "test.h"

static NSStringEncoding guess(const char *bytes, NSDictionary *options) {
    return [NSString stringEncodingForData:[NSData dataWithBytes:bytes length:strlen(bytes)] encodingOptions:options
                           convertedString:NULL usedLossyConversion:NULL];
}

static void text(void) {
    NSArray *sorted = [@[ @"b", @"A10", @"a9", @"C" ] sortedArrayUsingSelector:@selector(localizedStandardCompare:)];
    CHECK_STRING([sorted componentsJoinedByString:@" "].UTF8String, "a9 A10 b C");
    CHECK([@"Un CAFÉ" localizedCaseInsensitiveContainsString:@"café"] && ![@"Un CAFÉ" localizedCaseInsensitiveContainsString:@"cafe"]);
    CHECK([@"Un CAFÉ" localizedStandardRangeOfString:@"cafe"].location == 3 && ![@"a" localizedStandardContainsString:@"b"]);
    CHECK([@"ab".localizedUppercaseString isEqual:@"AB"] && [@"AB".localizedLowercaseString.localizedCapitalizedString isEqual:@"Ab"]);

    CHECK(guess("a", nil) == NSASCIIStringEncoding && guess("é", nil) == NSUTF8StringEncoding);
    CHECK(guess("\xe9", nil) == NSWindowsCP1252StringEncoding && guess("\xff\xfe\x34\x12", nil) == NSUnicodeStringEncoding);
    CHECK(!guess("\xe9", @{NSStringEncodingDetectionSuggestedEncodingsKey : @[ @(NSUTF8StringEncoding) ],
                           NSStringEncodingDetectionUseOnlySuggestedEncodingsKey : @YES}));

    unsigned long long number;
    NSScanner *scanner = [NSScanner scannerWithString:@" 18446744073709551615 -1"];
    CHECK([scanner scanUnsignedLongLong:&number] && number == ULLONG_MAX && ![scanner scanUnsignedLongLong:&number]);
    CHECK([[NSRegularExpression escapedTemplateForString:@"$1\\"] isEqual:@"\\$1\\\\"]);

    NSMutableAttributedString *marked = [[NSMutableAttributedString alloc] initWithString:@"abcd"];
    [marked addAttribute:@"mark" value:@1 range:NSMakeRange(1, 2)];
    NSMutableString *runs = [NSMutableString string];
    [marked enumerateAttribute:@"mark" inRange:NSMakeRange(0, 4) options:0 usingBlock:^(id value, NSRange run, BOOL *stop) {
        [runs appendFormat:@"%@|", [marked.string substringWithRange:run]];
        if (value)
            [marked replaceCharactersInRange:run withString:@"xyz"];
    }];
    [marked enumerateAttributesInRange:NSMakeRange(2, 3) options:NSAttributedStringEnumerationReverse
                            usingBlock:^(NSDictionary *attributes, NSRange run, BOOL *stop) {
        [runs appendFormat:@"%@%lu|", [marked.string substringWithRange:run], attributes.count];
    }];
    CHECK_STRING(runs.UTF8String, "a|bc|d|d0|yz1|");
}

static void collections(void) {
    NSIndexSet *indexes = [NSIndexSet indexSetWithIndexesInRange:NSMakeRange(0, 10)];
    BOOL (^isOdd)(NSUInteger, BOOL *) = ^BOOL(NSUInteger index, BOOL *stop) { return index % 2; };
    CHECK([indexes indexPassingTest:isOdd] == 1 && [indexes indexesPassingTest:isOdd].count == 5);
    CHECK_EQUAL([indexes indexInRange:NSMakeRange(2, 5) options:NSEnumerationReverse passingTest:isOdd], 5);
    CHECK_EQUAL([indexes indexInRange:NSMakeRange(2, 1) options:0 passingTest:isOdd], NSNotFound);

    NSOrderedSet *letters = [NSOrderedSet orderedSetWithArray:@[ @"a", @"b", @"c" ]];
    CHECK([[NSOrderedSet orderedSetWithOrderedSet:letters range:NSMakeRange(1, 1) copyItems:YES].array isEqual:@[ @"b" ]]);

    NSUInteger last;
    [[[NSIndexPath indexPathWithIndex:4] indexPathByAddingIndex:5] getIndexes:&last range:NSMakeRange(1, 1)];
    __unsafe_unretained id keys[2] = {nil, nil};
    [@{@"a" : @1, @"b" : @2} getObjects:NULL andKeys:keys count:1];
    NSRange range;
    [@(NSMakeRange(1, 2)) getValue:&range size:sizeof range];
    CHECK(last == 5 && keys[0] && !keys[1] && range.length == 2);

    __block NSUInteger seen = 0;
    [[NSMutableData dataWithLength:3] enumerateByteRangesUsingBlock:^(const void *bytes, NSRange run, BOOL *stop) { seen += run.length; }];
    NSError *inner = [NSError errorWithDomain:@"A" code:1 userInfo:@{NSHelpAnchorErrorKey : @"help"}];
    NSError *outer = [NSError errorWithDomain:@"A" code:2 userInfo:@{NSUnderlyingErrorKey : inner}];
    CHECK(seen == 3 && [outer.underlyingErrors.firstObject.helpAnchor isEqual:@"help"]);
}

static void process(void) {
    NSProcessInfo *info = NSProcessInfo.processInfo;
    CHECK([info isOperatingSystemAtLeastVersion:(NSOperatingSystemVersion){10, 14, 6}]);
    CHECK(![info isOperatingSystemAtLeastVersion:(NSOperatingSystemVersion){11, 0, 0}]);
    CHECK(NSFoundationVersionNumber > NSFoundationVersionNumber10_11 && [info.userName isEqual:NSUserName()]);

    CHECK([[NSNotification alloc] initWithName:@"Done" object:info userInfo:nil].object == info);

    NSTimer *timer = [NSTimer timerWithTimeInterval:1 repeats:NO block:^(NSTimer *timer) {}];
    timer.tolerance = 0.5;
    CHECK(timer.valid && timer.tolerance == 0.5);

    dispatch_semaphore_t answered = dispatch_semaphore_create(0);
    NSURLRequest *request = [NSURLRequest requestWithURL:[NSURL URLWithString:@"data:text/plain,abc"]];
    [NSURLConnection sendAsynchronousRequest:request queue:[NSOperationQueue new]
                           completionHandler:^(NSURLResponse *response, NSData *data, NSError *error) {
        CHECK(data.length == 3 && !error);
        dispatch_semaphore_signal(answered);
    }];
    dispatch_semaphore_wait(answered, DISPATCH_TIME_FOREVER);
}

static void requests(void) {
    NSMutableURLRequest *request = [NSMutableURLRequest requestWithURL:[NSURL URLWithString:@"data:,"]];
    CHECK(request.allowsCellularAccess && !request.HTTPShouldUsePipelining);
    request.allowsCellularAccess = NO;
    [NSURLProtocol setProperty:@1 forKey:@"first" inRequest:request];
    [NSURLProtocol setProperty:@2 forKey:@"second" inRequest:request];
    NSURLRequest *copy = [request copy];
    CHECK([copy isEqual:request] && [[copy mutableCopy] isEqual:request] && !copy.allowsCellularAccess);
    [NSURLProtocol removePropertyForKey:@"second" inRequest:request];
    CHECK(![NSURLProtocol propertyForKey:@"second" inRequest:request] && ![copy isEqual:request]);
    CHECK([[NSURLProtocol propertyForKey:@"second" inRequest:copy] isEqual:@2]);
    CHECK([[NSURLComponents componentsWithString:@"/?a=b"].queryItems.firstObject.value isEqual:@"b"]);
}

static void comparing(void) {
    NSArray *byThemselves = @[ [NSSortDescriptor sortDescriptorWithKey:nil ascending:YES] ];
    CHECK([[@[ @2, @1 ] sortedArrayUsingDescriptors:byThemselves].firstObject isEqual:@1]);
    NSDateComponents *first = [NSDateComponents new], *second = [NSDateComponents new];
    first.hour = second.hour = 3;
    CHECK([first isEqual:second] && first.hash == second.hash);
    second.weekday = 1;
    CHECK(![first isEqual:second]);
}

static void oldNames(void) {
    CHECK([[[NSData alloc] initWithBase64Encoding:@"YW\nJj"].base64Encoding isEqual:@"YWJj"]);
    NSMutableDictionary *shared = [NSMutableDictionary dictionaryWithSharedKeySet:[NSDictionary sharedKeySetForKeys:@[ @1 ]]];
    shared[@2] = @3;
    CHECK([shared isEqual:@{@2 : @3}]);
    CHECK([NSLocalizedStringWithDefaultValue(@"key", nil, NSBundle.mainBundle, @"fallback", @"") isEqual:@"fallback"]);
    CHECK_STRING(([NSString stringWithFormat:@"%p %%p %%%p", NULL, (void *)255].UTF8String), "0x0 %p %0xff");

    NSString *escaped = CFBridgingRelease(CFXMLCreateStringByEscapingEntities(NULL, CFSTR("<a b='&lt;'>"), NULL));
    CHECK_STRING(escaped.UTF8String, "&lt;a b=&apos;&amp;lt;&apos;&gt;");
    CFStringRef plain = CFXMLCreateStringByUnescapingEntities(NULL, CFSTR("&amp;lt; &#65;&#x1F600; &x; &y; &#; & z"),
                                                              (__bridge CFDictionaryRef) @{@"x" : @"X"});
    CHECK_STRING([CFBridgingRelease(plain) UTF8String], "&lt; A😀 X &y; &#; & z");
}

int main(void) {
    @autoreleasepool {
        text(), collections(), process(), requests(), comparing(), oldNames();
    }
}
