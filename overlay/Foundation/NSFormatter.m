// As NSFormatters, Base's date formatter knows only the formats of 10.0, and its number formatter takes anything.
#ifdef OXOBJC_ABI_APPLE
#include "../support.h"

#include <unicode/unum.h>

static BOOL hasOldFormat(NSDateFormatter *formatter) {
    return formatter.formatterBehavior == NSDateFormatterBehavior10_0 || [formatter.dateFormat containsString:@"%"];
}

OX_WRAP("NSDateFormatter", "-stringForObjectValue:", NSString *, stringForDate, id value) {
    if (hasOldFormat(self))
        return stringForDateOriginal(self, _cmd, value);
    return [value isKindOfClass:NSDate.class] ? [self stringFromDate:value] : nil;
}

OX_WRAP("NSDateFormatter", "-getObjectValue:forString:errorDescription:", BOOL, getDate, id *value, NSString *text,
        NSString **error) {
    NSDate *date = hasOldFormat(self) ? nil : [self dateFromString:text];
    if (date && value)
        *value = date;
    return date || getDateOriginal(self, _cmd, value, text, error);
}

OX_WRAP("NSNumberFormatter", "-stringForObjectValue:", NSString *, stringForNumber, id value) {
    return !value || [value isKindOfClass:NSNumber.class] ? stringForNumberOriginal(self, _cmd, value) : nil;
}

// Base ignores what follows the number, reads a fraction only after a full stop, and gives 0 and 1 as BOOLs.
OX_WRAP("NSNumberFormatter", "-numberFromString:", NSNumber *, numberFromString, NSString *text) {
    UNumberFormat *format = *(UNumberFormat **)OXIvar(self, "_formatter");
    text = [text stringByTrimmingCharactersInSet:NSCharacterSet.whitespaceCharacterSet];
    if (!text.length)
        return nil;
    const UChar *units = (const UChar *)[text cStringUsingEncoding:NSUTF16StringEncoding];
    UErrorCode error = U_ZERO_ERROR;
    int32_t end = 0;
    double number = unum_parseDouble(format, units, text.length, &end, &error);
    if (U_FAILURE(error) || end < text.length)
        return nil;
    int64_t whole = unum_parseInt64(format, units, text.length, NULL, &error);
    return U_SUCCESS(error) && whole == number ? @(whole) : @(number);
}

#endif
