// A Mac describes a collection with a line for each element, and tests compare that text. Base uses one line.
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

static NSString *margin(NSUInteger level) {
    NSString *spaces = @"                                ";
    return 4 * level <= spaces.length ? [spaces substringToIndex:4 * level]
                                      : [@"" stringByPaddingToLength:4 * level withString:@" " startingAtIndex:0];
}

static NSString *quoted(NSString *text) {
    NSUInteger length = text.length, copied = 0;
    NSMutableString *result = length ? nil : [NSMutableString stringWithString:@"\""];
    for (NSUInteger index = 0; index < length; index++) {
        unichar unit = [text characterAtIndex:index];
        if (unit < 128 && isalnum(unit))
            continue;
        if (!result)
            [result = [NSMutableString stringWithCapacity:length + 16] appendString:@"\""];
        if (unit < 128 && unit != '\n' && unit != '\t' && unit != '"' && unit != '\\')
            continue;
        [result appendString:[text substringWithRange:NSMakeRange(copied, index - copied)]];
        [result appendFormat:unit < 128 ? @"\\%c" : @"\\U%04x", unit == '\n' ? 'n' : unit == '\t' ? 't' : unit];
        copied = index + 1;
    }
    [result appendString:[text substringFromIndex:copied]];
    return result ? [result stringByAppendingString:@"\""] : text;
}

static NSString *element(id object, id locale, NSUInteger level) {
    if ([object respondsToSelector:@selector(descriptionWithLocale:indent:)])
        return [object descriptionWithLocale:locale indent:level];
    if ([object isKindOfClass:NSData.class])
        return [object description];
    return quoted([object description] ?: @"(null)");
}

// A nested collection starts with its own margin, after that of its line.
static NSMutableString *opened(NSString *opening, NSUInteger level) {
    NSMutableString *text = [NSMutableString stringWithCapacity:200];
    [text appendString:margin(level)];
    [text appendString:opening];
    return text;
}

static NSString *lineBreak(NSUInteger level) {
    return [@"\n" stringByAppendingString:margin(level)];
}

static NSString *closed(NSMutableString *text, NSString *closing, NSUInteger level) {
    [text appendString:lineBreak(level)];
    [text appendString:closing];
    return [[text copy] autorelease];
}

static NSString *listed(id collection, NSString *opening, NSString *closing, id locale, NSUInteger level) {
    NSMutableString *text = opened(opening, level);
    NSString *newLine = lineBreak(level + 1), *separator = @"";
    for (id object in [collection objectEnumerator]) {
        // A set does not quote the objects that are not strings.
        BOOL isBare = opening.length > 1 && ![object isKindOfClass:NSString.class] &&
                      ![object respondsToSelector:@selector(descriptionWithLocale:indent:)];
        [text appendString:separator];
        [text appendString:newLine];
        [text appendString:(isBare ? [object description] : element(object, locale, level + 1)) ?: @"(null)"];
        separator = @",";
    }
    return closed(text, closing, level);
}

@implementation NSArray (OXDescription)
- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level {
    return listed(self, @"(", @")", locale, level);
}
@end

@implementation NSSet (OXDescription)
- (NSString *)descriptionWithLocale:(id)locale {
    return [self descriptionWithLocale:locale indent:0];
}

- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level {
    return listed(self, @"{(", @")}", locale, level);
}
@end

@implementation NSDictionary (OXDescription)
- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level {
    NSArray *keys = self.allKeys;
    BOOL areAllStrings = YES;
    for (id key in keys)
        areAllStrings &= [key isKindOfClass:NSString.class];
    NSMutableString *text = opened(@"{", level);
    NSString *newLine = lineBreak(level + 1);
    for (id key in areAllStrings ? [keys sortedArrayUsingSelector:@selector(compare:)] : keys) {
        [text appendString:newLine];
        [text appendString:element(key, locale, level + 1) ?: @"(null)"];
        [text appendString:@" = "];
        [text appendString:element([self objectForKey:key], locale, level + 1) ?: @"(null)"];
        [text appendString:@";"];
    }
    return closed(text, @"}", level);
}
@end

#endif
