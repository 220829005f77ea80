/* What Base lacks for text. <Foundation/Foundation.h> includes this. */

#define NSLocalizedStringWithDefaultValue(key, tableName, bundle, fallback, comment) \
    [(bundle) localizedStringForKey:(key) value:(fallback) table:(tableName)]

typedef NSString *NSStringEncodingDetectionOptionsKey;
FOUNDATION_EXPORT NSString *const NSStringEncodingDetectionSuggestedEncodingsKey,
    *const NSStringEncodingDetectionDisallowedEncodingsKey, *const NSStringEncodingDetectionUseOnlySuggestedEncodingsKey;

@interface NSString (OXAdditions)
@property(readonly, getter=isAbsolutePath) BOOL absolutePath;
@property(readonly) NSString *localizedUppercaseString, *localizedLowercaseString, *localizedCapitalizedString;

/** As a file manager sorts: by the user's language, without case, and with numbers by their values. */
- (NSComparisonResult)localizedStandardCompare:(NSString *)other;
- (BOOL)localizedCaseInsensitiveContainsString:(NSString *)wanted;
/* These two ignore case and accents. */
- (BOOL)localizedStandardContainsString:(NSString *)wanted;
- (NSRange)localizedStandardRangeOfString:(NSString *)wanted;

/**
 * The first encoding that reads all of the data, or 0. It tries those that are suggested, that of a
 * byte order mark, ASCII, UTF-8, Windows' Western and Latin-1.
 */
+ (NSStringEncoding)stringEncodingForData:(NSData *)data
                          encodingOptions:(NSDictionary<NSStringEncodingDetectionOptionsKey, id> *)options
                          convertedString:(NSString **)string
                      usedLossyConversion:(BOOL *)isLossy;
@end

@interface NSScanner (OXAdditions)
@property(readonly, getter=isAtEnd) BOOL atEnd;
- (BOOL)scanUnsignedLongLong:(unsigned long long *)value;
@end

@interface NSRegularExpression (OXAdditions)
+ (NSString *)escapedTemplateForString:(NSString *)string;
@end

typedef NS_OPTIONS(NSUInteger, NSAttributedStringEnumerationOptions) {
    NSAttributedStringEnumerationReverse = 1 << 1,
    NSAttributedStringEnumerationLongestEffectiveRangeNotRequired = 1 << 20
};

/* A block may change a mutable string within the range that it is given. */
@interface NSAttributedString (OXAdditions)
- (void)enumerateAttributesInRange:(NSRange)range options:(NSAttributedStringEnumerationOptions)options
                        usingBlock:(NS_NOESCAPE void (^)(NSDictionary<NSString *, id> *, NSRange, BOOL *stop))block;
- (void)enumerateAttribute:(NSString *)name inRange:(NSRange)range options:(NSAttributedStringEnumerationOptions)options
                usingBlock:(NS_NOESCAPE void (^)(id value, NSRange range, BOOL *stop))block;
@end
