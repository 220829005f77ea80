// Escaping text for XML, and the reverse.
#include "bridge.h"

static NSDictionary<NSString *, NSString *> *predefined(void) {
    return @{@"amp" : @"&", @"lt" : @"<", @"gt" : @">", @"quot" : @"\"", @"apos" : @"'"};
}

static NSString *escaped(NSString *text) {
    // The ampersand goes first, since the others add more.
    for (NSString *name in @[ @"amp", @"lt", @"gt", @"quot", @"apos" ])
        text = [text stringByReplacingOccurrencesOfString:predefined()[name] withString:[NSString stringWithFormat:@"&%@;", name]];
    return text;
}

static NSString *numbered(NSString *name) {
    BOOL isHex = [name hasPrefix:@"#x"];
    if (![name hasPrefix:@"#"])
        return nil;
    char *end;
    unsigned long long number = strtoull(name.UTF8String + 1 + isHex, &end, isHex ? 16 : 10);
    if (*end || !number || number > 0x10FFFF)
        return nil;
    return [[[NSString alloc] initWithBytes:&(uint32_t){NSSwapHostIntToLittle(number)} length:4
                                   encoding:NSUTF32LittleEndianStringEncoding] autorelease];
}

static NSString *unescaped(NSString *text, NSDictionary *entities) {
    NSEnumerator<NSString *> *pieces = [text componentsSeparatedByString:@"&"].objectEnumerator;
    NSMutableString *result = [NSMutableString stringWithString:pieces.nextObject];
    for (NSString *piece; (piece = pieces.nextObject);) {
        NSUInteger end = [piece rangeOfString:@";" options:NSLiteralSearch].location;
        NSString *name = end == NSNotFound ? @"" : [piece substringToIndex:end];
        NSString *meaning = predefined()[name] ?: numbered(name) ?: entities[name];
        [result appendString:meaning ?: @"&"];
        [result appendString:meaning ? [piece substringFromIndex:end + 1] : piece];
    }
    return result;
}

CFStringRef CFXMLCreateStringByEscapingEntities(CFAllocatorRef allocator, CFStringRef string, CFDictionaryRef entities) {
    return OX_OWNED(escaped((NSString *)string));
}

CFStringRef CFXMLCreateStringByUnescapingEntities(CFAllocatorRef allocator, CFStringRef string, CFDictionaryRef entities) {
    return OX_OWNED(unescaped((NSString *)string, (NSDictionary *)entities));
}
