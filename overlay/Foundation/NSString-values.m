// On a Mac the empty string is found in none, a sign may stand apart from its digits, and a decimal can be scanned.
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

#include "narrow-text.h"

static const NSRange nowhere = {NSNotFound, 0};

// Base raises for nil, as a Mac does.
static BOOL isEmpty(NSString *wanted) {
    return wanted && wanted.length == 0;
}

OX_WRAP("NSString", "-rangeOfString:options:range:locale:", NSRange, find, NSString *wanted, NSUInteger options,
        NSRange range, NSLocale *locale) {
    NSRange found;
    if (OXFindNarrow(self, wanted, options, range, locale, &found))
        return found;
    return isEmpty(wanted) ? nowhere : findOriginal(self, _cmd, wanted, options, range, locale);
}

static BOOL mayStartWithSign(NSString *text) {
    unichar first = text.length > 2 ? [text characterAtIndex:0] : 0;
    return first == '+' || first == '-' || first == ' ';
}

#define READ_INTEGER(className, Type, method, name)                          \
    OX_WRAP(className, "-" #method, Type, name) {                            \
        Type value = name##Original(self, _cmd);                             \
        if (value != 0 || !mayStartWithSign(self))                           \
            return value;                                                    \
        long long scanned = 0;                                               \
        [[NSScanner scannerWithString:self] scanLongLong:&scanned];          \
        return (Type)scanned;                                                \
    }

#define READ_INTEGERS(className, prefix)                          \
    READ_INTEGER(className, int, intValue, prefix##Int)           \
    READ_INTEGER(className, NSInteger, integerValue, prefix##Integer) \
    READ_INTEGER(className, long long, longLongValue, prefix##LongLong)

READ_INTEGERS("NSString", plain)
READ_INTEGERS("GSCString", narrow)
READ_INTEGERS("GSUnicodeString", wide)
READ_INTEGERS("GSMutableString", changeable)
READ_INTEGERS("NSTaggedPointerString", tagged)
READ_INTEGERS("NSConstantString", constant)

#define SCAN_INTEGER(Type, method, name)                                                      \
    OX_WRAP("NSScanner", "-" #method ":", BOOL, name, Type *value) {                          \
        if (name##Original(self, _cmd, value))                                                \
            return YES;                                                                       \
        NSUInteger start = [self scanLocation];                                               \
        BOOL isNegative = [self scanString:@"-" intoString:NULL];                             \
        Type size = -1;                                                                       \
        if ((isNegative || [self scanString:@"+" intoString:NULL]) && name##Original(self, _cmd, &size) && size >= 0) { \
            if (value)                                                                        \
                *value = isNegative ? -size : size;                                           \
            return YES;                                                                       \
        }                                                                                     \
        [self setScanLocation:start];                                                         \
        return NO;                                                                            \
    }

SCAN_INTEGER(int, scanInt, scanInt)
SCAN_INTEGER(long long, scanLongLong, scanLongLong)
SCAN_INTEGER(NSInteger, scanInteger, scanInteger)

@implementation NSScanner (OXDecimal)

- (BOOL)scanDecimal:(NSDecimal *)value {
    NSUInteger start = self.scanLocation;
    if (![self scanDouble:NULL])
        return NO;
    // Read again as text, since a double would lose digits.
    NSString *text = [self.string substringWithRange:NSMakeRange(start, self.scanLocation - start)];
    text = [text stringByTrimmingCharactersInSet:self.charactersToBeSkipped ?: NSCharacterSet.whitespaceCharacterSet];
    if (value)
        *value = [NSDecimalNumber decimalNumberWithString:text locale:self.locale ?: @{NSDecimalSeparator : @"."}].decimalValue;
    return YES;
}

@end

#endif
