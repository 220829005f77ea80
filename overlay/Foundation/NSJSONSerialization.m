// JSON as a Mac writes it. Base spaces it otherwise, has no options, and drops what it cannot write.
//! flags: -fobjc-arc
#ifdef OXOBJC_ABI_APPLE
#include "errors.h"

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

// Deeper than real documents go, and short of the stack's end for one that contains itself.
enum { maxDepth = 512 };

static BOOL isValid(id value, int depth) {
    if ([value isKindOfClass:[NSNumber class]])
        return isfinite([value doubleValue]);
    BOOL isDictionary = [value isKindOfClass:[NSDictionary class]];
    if (!isDictionary && ![value isKindOfClass:[NSArray class]])
        return [value isKindOfClass:[NSString class]] || value == NSNull.null;
    for (id item in value)
        if (depth == maxDepth || (isDictionary && ![item isKindOfClass:[NSString class]]) ||
            !isValid(isDictionary ? value[item] : item, depth + 1))
            return NO;
    return YES;
}

static void put(NSMutableData *json, const char *text) {
    [json appendBytes:text length:strlen(text)];
}

// Gives NO for half of a surrogate pair, which UTF-8 cannot hold.
static BOOL putString(NSMutableData *json, NSString *string, NSJSONWritingOptions options) {
    static const char plain[] = "\"\\/\b\f\n\r\t", escaped[] = "\"\\/bfnrt";
    NSData *utf8 = [string dataUsingEncoding:NSUTF8StringEncoding];
    const unsigned char *run = utf8.bytes, *end = run + utf8.length;
    put(json, "\"");
    for (const unsigned char *at = run; at < end; at++) {
        if (*at >= ' ' && *at != '"' && *at != '\\' && (*at != '/' || options & NSJSONWritingWithoutEscapingSlashes))
            continue;
        const char *known = *at ? strchr(plain, *at) : NULL;
        char escape[8];
        snprintf(escape, sizeof escape, known ? "\\%c" : "\\u%04x", known ? escaped[known - plain] : *at);
        [json appendBytes:run length:at - run];
        put(json, escape);
        run = at + 1;
    }
    [json appendBytes:run length:end - run];
    put(json, "\"");
    return utf8 != nil;
}

static NSString *textOf(NSNumber *number) {
    if (number == (id)@YES || number == (id)@NO)
        return number.boolValue ? @"true" : @"false";
    if ([number isKindOfClass:[NSDecimalNumber class]])
        return [number descriptionWithLocale:@{NSDecimalSeparator : @"."}];
    switch (*number.objCType) {
    case 'f':
    case 'd': return [NSString stringWithFormat:@"%.17g", number.doubleValue];
    case 'L':
    case 'Q': return [NSString stringWithFormat:@"%llu", number.unsignedLongLongValue];
    default: return [NSString stringWithFormat:@"%lld", number.longLongValue];
    }
}

static void startLine(NSMutableData *json, NSJSONWritingOptions options, int depth) {
    for (int level = 0; level <= depth && options & NSJSONWritingPrettyPrinted; level++)
        put(json, level ? "  " : "\n");
}

static BOOL putValue(NSMutableData *json, id value, NSJSONWritingOptions options, int depth) {
    if ([value isKindOfClass:[NSString class]])
        return putString(json, value, options);
    if (value == NSNull.null || [value isKindOfClass:[NSNumber class]])
        return put(json, value == NSNull.null ? "null" : textOf(value).UTF8String), YES;

    BOOL isDictionary = [value isKindOfClass:[NSDictionary class]], isFirst = YES;
    id items = value;
    if (isDictionary && options & NSJSONWritingSortedKeys)
        items = [[value allKeys] sortedArrayUsingComparator:^(NSString *left, NSString *right) {
            return [left.lowercaseString compare:right.lowercaseString options:NSNumericSearch] ?: [left compare:right];
        }];
    put(json, isDictionary ? "{" : "[");
    for (id item in items) {
        put(json, isFirst ? "" : ",");
        isFirst = NO;
        startLine(json, options, depth + 1);
        if (!putValue(json, item, options, depth + 1))
            return NO;
        if (isDictionary) {
            put(json, options & NSJSONWritingPrettyPrinted ? " : " : ":");
            if (!putValue(json, value[item], options, depth + 1))
                return NO;
        }
    }
    if (isFirst)
        startLine(json, options, 0);
    startLine(json, options, depth);
    put(json, isDictionary ? "}" : "]");
    return YES;
}

@implementation NSJSONSerialization (OXWriting)

+ (BOOL)isValidJSONObject:(id)object {
    return ([object isKindOfClass:[NSArray class]] || [object isKindOfClass:[NSDictionary class]]) && isValid(object, 0);
}

// Code for GNUstep writes a bare string or number without asking, so that is always allowed.
+ (NSData *)dataWithJSONObject:(id)object options:(NSJSONWritingOptions)options error:(NSError **)error {
    if (!isValid(object, 0))
        [NSException raise:NSInvalidArgumentException format:@"Invalid type, key, number or depth in JSON write"];
    NSMutableData *json = [NSMutableData data];
    return putValue(json, object, options, 0) ? json : OXNil(OXFail(error, NSPropertyListWriteInvalidError, nil));
}

@end

#endif
