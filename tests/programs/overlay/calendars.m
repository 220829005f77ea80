// A calendar's ranges and conveniences, around a leap day and a change of the clocks.
//! needs: apple-foundation arc
#include "test.h"

static NSCalendar *calendar;

static NSDate *in2024(NSInteger month, NSInteger day, NSInteger hour) {
    return [calendar dateWithEra:1 year:2024 month:month day:day hour:hour minute:0 second:0 nanosecond:0];
}

static BOOL spans(NSCalendarUnit unit, NSDate *date, NSDate *expected, NSInteger hours) {
    NSDate *start;
    NSTimeInterval length;
    return [calendar rangeOfUnit:unit startDate:&start interval:&length forDate:date] && [start isEqual:expected] && length == hours * 3600;
}

static BOOL counts(NSCalendarUnit smaller, NSCalendarUnit larger, NSDate *date, NSUInteger first, NSUInteger count) {
    return NSEqualRanges([calendar rangeOfUnit:smaller inUnit:larger forDate:date], NSMakeRange(first, count));
}

int main(void) {
    @autoreleasepool {
        calendar = [NSCalendar calendarWithIdentifier:NSCalendarIdentifierGregorian];
        calendar.timeZone = [NSTimeZone timeZoneWithName:@"Europe/Paris"];
        calendar.firstWeekday = 2;
        NSDate *easter = [in2024(3, 31, 12) dateByAddingTimeInterval:100.5];

        CHECK(spans(NSCalendarUnitHour, easter, in2024(3, 31, 12), 1) && spans(NSCalendarUnitDay, easter, in2024(3, 31, 0), 23));
        CHECK(spans(NSCalendarUnitWeekOfYear, easter, in2024(3, 25, 0), 7 * 24 - 1));
        CHECK(spans(NSCalendarUnitQuarter, easter, in2024(1, 1, 0), 91 * 24 - 1));
        CHECK(counts(NSCalendarUnitDay, NSCalendarUnitMonth, in2024(2, 10, 0), 1, 29));
        CHECK(counts(NSCalendarUnitDay, NSCalendarUnitYear, easter, 1, 366) && counts(NSCalendarUnitMonth, NSCalendarUnitYear, easter, 1, 12));
        CHECK(counts(NSCalendarUnitHour, NSCalendarUnitDay, easter, 0, 24) && counts(NSCalendarUnitWeekday, NSCalendarUnitWeekOfYear, easter, 1, 7));
        CHECK_EQUAL([calendar ordinalityOfUnit:NSCalendarUnitDay inUnit:NSCalendarUnitYear forDate:in2024(4, 1, 0)], 92);
        CHECK_EQUAL([calendar ordinalityOfUnit:NSCalendarUnitWeekOfMonth inUnit:NSCalendarUnitMonth forDate:easter], 5);
        CHECK_EQUAL([calendar minimumRangeOfUnit:NSCalendarUnitDay].length, 28);

        CHECK([[calendar startOfDayForDate:easter] isEqual:in2024(3, 31, 0)]);
        CHECK([[calendar dateByAddingUnit:NSCalendarUnitDay value:2 toDate:in2024(3, 30, 9) options:0] isEqual:in2024(4, 1, 9)]);
        CHECK([[calendar dateBySettingHour:8 minute:0 second:0 ofDate:easter options:0] isEqual:in2024(3, 31, 8)]);
        CHECK([calendar isDate:easter inSameDayAsDate:in2024(3, 31, 0)] && ![calendar isDate:easter inSameDayAsDate:in2024(4, 1, 0)]);
        CHECK_EQUAL([calendar compareDate:easter toDate:in2024(4, 1, 0) toUnitGranularity:NSCalendarUnitMonth], NSOrderedAscending);
        CHECK(![calendar isDateInToday:easter] && ![calendar isDateInYesterday:easter] && ![calendar isDateInTomorrow:easter]);

        NSDateComponents *utc = [calendar componentsInTimeZone:[NSTimeZone timeZoneWithName:@"UTC"] fromDate:easter], *sunday = [NSDateComponents new];
        sunday.weekday = 1;
        CHECK(utc.hour == 10 && [calendar date:easter matchesComponents:sunday] && ![calendar date:easter matchesComponents:utc]);
        NSDateComponents *from = [NSDateComponents new], *to;
        from.year = 2024, to = [from copy], to.year++;
        CHECK_EQUAL([calendar components:NSCalendarUnitDay fromDateComponents:from toDateComponents:to options:0].day, 366);
        NSCalendarUnit units = NSCalendarUnitEra | NSCalendarUnitMonth;
        CHECK_EQUAL([calendar components:units fromDate:in2024(1, 1, 0) toDate:easter options:0].month, 2);

        CHECK([NSBundle.mainBundle.preferredLocalizations isEqual:@[ @"en" ]]);
        NSLocale *french = [NSLocale localeWithLocaleIdentifier:@"fr_FR"];
        CHECK([french.decimalSeparator isEqual:@","] && [french.currencyCode isEqual:@"EUR"] && french.usesMetricSystem);
        CHECK([[french localizedStringForLanguageCode:@"de"] isEqual:@"allemand"] && [[french localizedStringForCountryCode:@"DE"] isEqual:@"Allemagne"]);
        NSDateFormatter *formatter = [NSDateFormatter new];
        formatter.locale = french, formatter.timeZone = calendar.timeZone;
        [formatter setLocalizedDateFormatFromTemplate:@"MMMMd"];
        CHECK_STRING([formatter stringFromDate:easter].UTF8String, "31 mars");
    }
}
