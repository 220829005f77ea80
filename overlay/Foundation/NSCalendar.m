// A calendar's conveniences, and its ranges and ordinals, for which Base answers nothing.
//! flags: -fobjc-arc
#ifdef OXOBJC_ABI_APPLE
#import <Foundation/Foundation.h>

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

static const NSCalendarUnit dayUnits = NSCalendarUnitEra | NSCalendarUnitYear | NSCalendarUnitMonth | NSCalendarUnitDay;
static const NSCalendarUnit timeUnits = NSCalendarUnitHour | NSCalendarUnitMinute | NSCalendarUnitSecond;
static const NSCalendarUnit weekUnits = NSWeekCalendarUnit | NSCalendarUnitWeekOfMonth | NSCalendarUnitWeekOfYear;

// The start of the unit that `date` is in, or nil if that is not a span of time.
static NSDate *startOf(NSCalendar *calendar, NSCalendarUnit unit, NSDate *date) {
    NSDateComponents *parts = [calendar components:unit & timeUnits ? timeUnits : dayUnits fromDate:date];
    if (unit & timeUnits) {
        // By subtraction, since an hour's number comes twice when the clocks go back.
        NSInteger seconds = (unit < NSCalendarUnitSecond) * parts.second + (unit < NSCalendarUnitMinute) * parts.minute * 60;
        return [NSDate dateWithTimeIntervalSince1970:floor(date.timeIntervalSince1970) - seconds];
    }
    if (unit & weekUnits)
        parts.day -= ([calendar component:NSCalendarUnitWeekday fromDate:date] - calendar.firstWeekday + 7) % 7;
    else if (unit == NSCalendarUnitEra)
        parts.year = parts.month = parts.day = 1;
    else if (unit == NSCalendarUnitYear)
        parts.month = parts.day = 1;
    else if (unit == NSCalendarUnitQuarter)
        parts.month -= (parts.month - 1) % 3, parts.day = 1;
    else if (unit == NSCalendarUnitMonth)
        parts.day = 1;
    else if (unit != NSCalendarUnitDay && unit != NSCalendarUnitWeekday)
        return nil;
    return [calendar dateFromComponents:parts];
}

static NSInteger unitsBetween(NSCalendar *calendar, NSCalendarUnit unit, NSDate *start, NSDate *end) {
    if (unit & timeUnits)
        return [end timeIntervalSinceDate:start] / (unit == NSCalendarUnitHour ? 3600 : unit == NSCalendarUnitMinute ? 60 : 1);
    // Rounding takes up a change of the clocks.
    if (unit & (weekUnits | NSCalendarUnitDay | NSCalendarUnitWeekday))
        return lround([end timeIntervalSinceDate:start] / 86400 / (unit & weekUnits ? 7 : 1));
    NSCalendarUnit counted = unit == NSCalendarUnitQuarter ? NSCalendarUnitMonth : unit;
    NSDateComponents *span = [calendar components:counted fromDate:start toDate:[end dateByAddingTimeInterval:86400] options:0];
    return [span valueForComponent:counted] / (unit == counted ? 1 : 3);
}

@implementation NSCalendar (OXAdditions)

// Base gives the calendar itself, so changing a copy would change the original.
- (id)copyWithZone:(NSZone *)zone {
    NSCalendar *copy = [[NSCalendar alloc] initWithCalendarIdentifier:self.calendarIdentifier];
    copy.locale = self.locale, copy.timeZone = self.timeZone;
    copy.firstWeekday = self.firstWeekday, copy.minimumDaysInFirstWeek = self.minimumDaysInFirstWeek;
    return copy;
}

- (NSRange)minimumRangeOfUnit:(NSCalendarUnit)unit {
    return [self minimumRangeofUnit:unit];
}

- (BOOL)rangeOfUnit:(NSCalendarUnit)unit startDate:(NSDate **)start interval:(NSTimeInterval *)length forDate:(NSDate *)date {
    NSDate *first = unit == NSCalendarUnitEra ? nil : startOf(self, unit, date);
    if (first && start)
        *start = first;
    if (first && length)
        *length = [startOf(self, unit, [self dateByAddingUnit:unit value:1 toDate:first options:0]) timeIntervalSinceDate:first];
    return first != nil;
}

- (NSUInteger)ordinalityOfUnit:(NSCalendarUnit)smaller inUnit:(NSCalendarUnit)larger forDate:(NSDate *)date {
    NSDate *outer = startOf(self, larger, date), *inner = startOf(self, smaller, date);
    return outer && inner ? unitsBetween(self, smaller, startOf(self, smaller, outer), inner) + 1 : NSNotFound;
}

- (NSRange)rangeOfUnit:(NSCalendarUnit)smaller inUnit:(NSCalendarUnit)larger forDate:(NSDate *)date {
    NSDate *start;
    NSTimeInterval length;
    if (![self rangeOfUnit:larger startDate:&start interval:&length forDate:date] || !startOf(self, smaller, date))
        return NSMakeRange(NSNotFound, NSNotFound);
    // An hour keeps its number on a day that the clocks change.
    if (smaller & timeUnits)
        return [self maximumRangeOfUnit:smaller];
    BOOL startsAtOne = smaller == NSCalendarUnitWeekday || larger == NSCalendarUnitYear;
    return NSMakeRange(startsAtOne ? 1 : [self component:smaller fromDate:start],
                       [self ordinalityOfUnit:smaller inUnit:larger forDate:[start dateByAddingTimeInterval:length - 1]]);
}

- (NSDate *)dateWithEra:(NSInteger)era year:(NSInteger)year month:(NSInteger)month day:(NSInteger)day
                   hour:(NSInteger)hour minute:(NSInteger)minute second:(NSInteger)second
             nanosecond:(NSInteger)nanosecond {
    NSDateComponents *parts = [NSDateComponents new];
    parts.era = era, parts.year = year, parts.month = month, parts.day = day;
    parts.hour = hour, parts.minute = minute, parts.second = second, parts.nanosecond = nanosecond;
    return [self dateFromComponents:parts];
}

- (NSDate *)startOfDayForDate:(NSDate *)date {
    return startOf(self, NSCalendarUnitDay, date);
}

- (NSDate *)dateByAddingUnit:(NSCalendarUnit)unit value:(NSInteger)value toDate:(NSDate *)date options:(NSCalendarOptions)options {
    NSDateComponents *amount = [NSDateComponents new];
    if (unit == NSCalendarUnitQuarter)
        amount.month = 3 * value;
    else
        [amount setValue:value forComponent:unit & weekUnits ? NSCalendarUnitWeekOfYear : unit];
    return [self dateByAddingComponents:amount toDate:date options:options];
}

- (NSDate *)dateBySettingHour:(NSInteger)hour minute:(NSInteger)minute second:(NSInteger)second ofDate:(NSDate *)date
                      options:(NSCalendarOptions)options {
    NSDateComponents *parts = [self components:dayUnits fromDate:date];
    parts.hour = hour, parts.minute = minute, parts.second = second;
    return [self dateFromComponents:parts];
}

- (NSDateComponents *)componentsInTimeZone:(NSTimeZone *)zone fromDate:(NSDate *)date {
    NSCalendar *there = [self copy];
    there.timeZone = zone;
    NSDateComponents *parts = [there components:NSUIntegerMax fromDate:date];
    parts.calendar = there, parts.timeZone = zone;
    return parts;
}

- (NSDateComponents *)components:(NSCalendarUnit)units fromDateComponents:(NSDateComponents *)start
                toDateComponents:(NSDateComponents *)end options:(NSCalendarOptions)options {
    return [self components:units fromDate:[start.calendar ?: self dateFromComponents:start]
                     toDate:[end.calendar ?: self dateFromComponents:end] options:options];
}

- (NSComparisonResult)compareDate:(NSDate *)date toDate:(NSDate *)other toUnitGranularity:(NSCalendarUnit)unit {
    return [startOf(self, unit, date) ?: date compare:startOf(self, unit, other) ?: other];
}

- (BOOL)isDate:(NSDate *)date equalToDate:(NSDate *)other toUnitGranularity:(NSCalendarUnit)unit {
    return [self compareDate:date toDate:other toUnitGranularity:unit] == NSOrderedSame;
}

- (BOOL)isDate:(NSDate *)date inSameDayAsDate:(NSDate *)other {
    return [self isDate:date equalToDate:other toUnitGranularity:NSCalendarUnitDay];
}

static BOOL isDaysFromToday(NSCalendar *calendar, NSDate *date, NSInteger days) {
    return [calendar isDate:date inSameDayAsDate:[calendar dateByAddingUnit:NSCalendarUnitDay value:days toDate:NSDate.date options:0]];
}

- (BOOL)isDateInToday:(NSDate *)date { return isDaysFromToday(self, date, 0); }
- (BOOL)isDateInYesterday:(NSDate *)date { return isDaysFromToday(self, date, -1); }
- (BOOL)isDateInTomorrow:(NSDate *)date { return isDaysFromToday(self, date, 1); }

- (BOOL)date:(NSDate *)date matchesComponents:(NSDateComponents *)components {
    for (NSCalendarUnit unit = NSCalendarUnitEra; unit <= NSCalendarUnitNanosecond; unit <<= 1) {
        NSInteger wanted = unit == NSWeekCalendarUnit ? NSDateComponentUndefined : [components valueForComponent:unit];
        if (wanted != NSDateComponentUndefined && wanted != [self component:unit fromDate:date])
            return NO;
    }
    return YES;
}

@end

@implementation NSDateComponents (OXAdditions)
@dynamic validDate;

// Base gives the components themselves.
- (id)copyWithZone:(NSZone *)zone {
    NSDateComponents *copy = [NSDateComponents new];
    for (NSCalendarUnit unit = NSCalendarUnitEra; unit <= NSCalendarUnitNanosecond; unit <<= 1)
        [copy setValue:[self valueForComponent:unit] forComponent:unit];
    copy.calendar = self.calendar, copy.timeZone = self.timeZone, copy.leapMonth = self.leapMonth;
    return copy;
}

- (BOOL)isLeapMonth {
    return [self leapMonth];
}

@end

@implementation NSDateFormatter (OXAdditions)
@dynamic lenient;

- (void)setLocalizedDateFormatFromTemplate:(NSString *)fields {
    self.dateFormat = [NSDateFormatter dateFormatFromTemplate:fields options:0 locale:self.locale];
}

@end

#endif
