// A decimal keeps all of its digits. Its fields have Apple's names, and tell "not a number" as on a Mac.
//! needs: apple-foundation arc
#include "test.h"

static NSDecimal decimal(NSString *text) {
    return [NSDecimalNumber decimalNumberWithString:text].decimalValue;
}

int main(void) {
    @autoreleasepool {
        NSDecimal none = decimal(@"none"), zero = decimal(@"-0"), negative = decimal(@"-1.25");
        CHECK(none._length == 0 && none._isNegative && NSDecimalIsNotANumber(&none));
        CHECK(zero._length == 0 && !zero._isNegative && !NSDecimalIsNotANumber(&zero));
        CHECK(negative._length > 0 && negative._isNegative && negative._exponent == -2);

        for (NSString *text in @[ @"0", @"9876543210", @"-0.000125", @"1234567.89", @"100", @"NaN" ])
            CHECK_STRING([NSDecimalNumber decimalNumberWithString:text].stringValue.UTF8String, text.UTF8String);
        CHECK_STRING([[NSDecimalNumber alloc] initWithDouble:1234567.125].description.UTF8String, "1234567.125");
        CHECK_STRING([[NSDecimalNumber alloc] initWithDouble:-1e20].description.UTF8String, "-100000000000000000000");
        CHECK_EQUAL([NSDecimalNumber decimalNumberWithString:@"-9007199254740993.9"].longLongValue, -9007199254740993);
    }
}
