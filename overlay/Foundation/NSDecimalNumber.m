// Base writes a decimal of over six digits with an exponent, and keeps only six of a double's.
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

// On a Mac, "not a number" is the decimal that is negative and has no digits, and code tests for it so.
OX_WRAP("NSDecimalNumber", "-decimalValue", NSDecimal, decimalValue) {
    NSDecimal decimal = decimalValueOriginal(self, _cmd);
    if (NSDecimalIsNotANumber(&decimal))
        return (NSDecimal){._isNegative = YES};
    decimal._isNegative = decimal._isNegative && decimal._length > 0;
    return decimal;
}

@implementation NSDecimalNumber (OXDigits)

- (NSString *)descriptionWithLocale:(id)locale {
    NSDecimal decimal = self.decimalValue;
    if (decimal._length == 0)
        return decimal._isNegative ? @"NaN" : @"0";
    NSDecimalCompact(&decimal);
    NSString *separator = [locale objectForKey:[locale isKindOfClass:NSLocale.class] ? NSLocaleDecimalSeparator
                                                                                     : NSDecimalSeparator];
    NSMutableString *text = [NSMutableString stringWithString:decimal._isNegative ? @"-" : @""];
    // The first digit stands for 10 to the power of `top`.
    int top = decimal._length + decimal._exponent - 1;
    for (int power = MAX(top, 0); power >= MIN(decimal._exponent, 0); power--) {
        int digit = power > top || power < decimal._exponent ? 0 : decimal.cMantissa[top - power];
        [text appendFormat:@"%@%d", power == -1 ? separator ?: @"." : @"", digit];
    }
    return text;
}

- (instancetype)initWithDouble:(double)value {
    if (!isfinite(value))
        return [self initWithBytes:&value objCType:@encode(double)];
    return [self initWithString:@(value).stringValue locale:nil];
}

// Base's go through a double, which has only 53 bits.
- (long long)longLongValue {
    return strtoll([self descriptionWithLocale:nil].UTF8String, NULL, 10);
}

- (unsigned long long)unsignedLongLongValue {
    return strtoull([self descriptionWithLocale:nil].UTF8String, NULL, 10);
}

- (long)longValue {
    return self.longLongValue;
}

- (unsigned long)unsignedLongValue {
    return self.unsignedLongLongValue;
}

- (NSInteger)integerValue {
    return self.longLongValue;
}

- (NSUInteger)unsignedIntegerValue {
    return self.unsignedLongLongValue;
}

@end

#endif
