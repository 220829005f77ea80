// Searching and guessing at text, and the runs of an attributed string.
//! flags: -fobjc-arc
#ifdef OXOBJC_ABI_APPLE
#import <Foundation/Foundation.h>

NSString *const NSStringEncodingDetectionSuggestedEncodingsKey = @"NSStringEncodingDetectionSuggestedEncodingsKey";
NSString *const NSStringEncodingDetectionDisallowedEncodingsKey = @"NSStringEncodingDetectionDisallowedEncodingsKey";
NSString *const NSStringEncodingDetectionUseOnlySuggestedEncodingsKey = @"NSStringEncodingDetectionUseOnlySuggestedEncodingsKey";

static BOOL startsWith(NSData *data, const char *mark) {
    return data.length >= strlen(mark) && memcmp(data.bytes, mark, strlen(mark)) == 0;
}

@implementation NSString (OXAdditions)
@dynamic absolutePath;

- (NSString *)localizedUppercaseString { return [self uppercaseStringWithLocale:NSLocale.currentLocale]; }
- (NSString *)localizedLowercaseString { return [self lowercaseStringWithLocale:NSLocale.currentLocale]; }
- (NSString *)localizedCapitalizedString { return [self capitalizedStringWithLocale:NSLocale.currentLocale]; }

// POSIX's locale sorts by code, as no file manager does.
static NSLocale *usersLanguage(void) {
    NSLocale *locale = NSLocale.currentLocale;
    return [locale.localeIdentifier hasSuffix:@"POSIX"] ? [NSLocale localeWithLocaleIdentifier:@"en"] : locale;
}

- (NSComparisonResult)localizedStandardCompare:(NSString *)other {
    NSRange all = NSMakeRange(0, self.length);
    return [self compare:other options:NSCaseInsensitiveSearch | NSNumericSearch range:all locale:usersLanguage()]
               ?: [self compare:other options:0 range:all locale:usersLanguage()];
}

- (BOOL)localizedCaseInsensitiveContainsString:(NSString *)wanted {
    return [self rangeOfString:wanted options:NSCaseInsensitiveSearch].length > 0;
}

- (BOOL)localizedStandardContainsString:(NSString *)wanted {
    return [self localizedStandardRangeOfString:wanted].length > 0;
}

- (NSRange)localizedStandardRangeOfString:(NSString *)wanted {
    NSStringCompareOptions options = NSCaseInsensitiveSearch | NSDiacriticInsensitiveSearch;
    return [self rangeOfString:wanted options:options range:NSMakeRange(0, self.length) locale:usersLanguage()];
}

+ (NSStringEncoding)stringEncodingForData:(NSData *)data encodingOptions:(NSDictionary *)options
                          convertedString:(NSString **)string usedLossyConversion:(BOOL *)isLossy {
    NSMutableArray *candidates = [NSMutableArray arrayWithArray:options[NSStringEncodingDetectionSuggestedEncodingsKey] ?: @[]];
    if (![options[NSStringEncodingDetectionUseOnlySuggestedEncodingsKey] boolValue]) {
        if (startsWith(data, "\xff\xfe") || startsWith(data, "\xfe\xff"))
            [candidates addObject:@(NSUnicodeStringEncoding)];
        [candidates addObjectsFromArray:@[
            @(NSASCIIStringEncoding), @(NSUTF8StringEncoding), @(NSWindowsCP1252StringEncoding), @(NSISOLatin1StringEncoding)
        ]];
    }
    [candidates removeObjectsInArray:options[NSStringEncodingDetectionDisallowedEncodingsKey] ?: @[]];
    if (isLossy)
        *isLossy = NO;
    for (NSNumber *encoding in candidates) {
        NSString *text = [[NSString alloc] initWithData:data encoding:encoding.unsignedIntegerValue];
        if (text && string)
            *string = text;
        if (text)
            return encoding.unsignedIntegerValue;
    }
    return 0;
}

@end

@implementation NSScanner (OXAdditions)
@dynamic atEnd;

- (BOOL)scanUnsignedLongLong:(unsigned long long *)value {
    NSUInteger start = self.scanLocation;
    NSCharacterSet *skipped = self.charactersToBeSkipped;
    if ([self scanString:@"+" intoString:NULL])
        self.charactersToBeSkipped = nil;
    NSString *digits;
    BOOL isFound = [self scanCharactersFromSet:[NSCharacterSet characterSetWithRange:NSMakeRange('0', 10)] intoString:&digits];
    self.charactersToBeSkipped = skipped;
    if (!isFound)
        self.scanLocation = start;
    else if (value)
        *value = strtoull(digits.UTF8String, NULL, 10);
    return isFound;
}

@end

@implementation NSRegularExpression (OXAdditions)

+ (NSString *)escapedTemplateForString:(NSString *)string {
    string = [string stringByReplacingOccurrencesOfString:@"\\" withString:@"\\\\"];
    return [string stringByReplacingOccurrencesOfString:@"$" withString:@"\\$"];
}

@end

// `valueAt` gives the value at an index, and the whole of its run within a range.
static void enumerateRuns(NSAttributedString *string, NSRange rest, NSAttributedStringEnumerationOptions options,
                          id (^valueAt)(NSUInteger, NSRange *, NSRange), void (^block)(id, NSRange, BOOL *)) {
    BOOL isReversed = (options & NSAttributedStringEnumerationReverse) != 0, stop = NO;
    while (rest.length && !stop) {
        NSRange run;
        id value = valueAt(isReversed ? NSMaxRange(rest) - 1 : rest.location, &run, rest);
        run = NSIntersectionRange(run, rest);
        NSUInteger lengthBefore = string.length;
        block(value, run, &stop);
        rest.length -= run.length;
        if (!isReversed)
            rest.location += run.length + string.length - lengthBefore;
    }
}

@implementation NSAttributedString (OXAdditions)

- (void)enumerateAttributesInRange:(NSRange)range options:(NSAttributedStringEnumerationOptions)options
                        usingBlock:(NS_NOESCAPE void (^)(NSDictionary<NSString *, id> *, NSRange, BOOL *))block {
    enumerateRuns(self, range, options, ^id(NSUInteger index, NSRange *run, NSRange limit) {
        return [self attributesAtIndex:index longestEffectiveRange:run inRange:limit];
    }, block);
}

- (void)enumerateAttribute:(NSString *)name inRange:(NSRange)range options:(NSAttributedStringEnumerationOptions)options
                usingBlock:(NS_NOESCAPE void (^)(id, NSRange, BOOL *))block {
    enumerateRuns(self, range, options, ^id(NSUInteger index, NSRange *run, NSRange limit) {
        return [self attribute:name atIndex:index longestEffectiveRange:run inRange:limit];
    }, block);
}

@end

#endif
