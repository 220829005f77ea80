/* What Base lacks of calendars and locales. <Foundation/Foundation.h> includes this. */

typedef NSString *NSCalendarIdentifier, *NSLocaleKey;

@interface NSCalendar (OXAdditions)
- (NSRange)minimumRangeOfUnit:(NSCalendarUnit)unit;

- (NSDate *)dateWithEra:(NSInteger)era year:(NSInteger)year month:(NSInteger)month day:(NSInteger)day
                   hour:(NSInteger)hour minute:(NSInteger)minute second:(NSInteger)second
             nanosecond:(NSInteger)nanosecond;
- (NSDate *)startOfDayForDate:(NSDate *)date;
- (NSDate *)dateByAddingUnit:(NSCalendarUnit)unit value:(NSInteger)value toDate:(NSDate *)date
                     options:(NSCalendarOptions)options;
- (NSDate *)dateBySettingHour:(NSInteger)hour minute:(NSInteger)minute second:(NSInteger)second
                       ofDate:(NSDate *)date options:(NSCalendarOptions)options;

- (NSDateComponents *)componentsInTimeZone:(NSTimeZone *)zone fromDate:(NSDate *)date;
- (NSDateComponents *)components:(NSCalendarUnit)units fromDateComponents:(NSDateComponents *)start
                toDateComponents:(NSDateComponents *)end options:(NSCalendarOptions)options;

- (NSComparisonResult)compareDate:(NSDate *)date toDate:(NSDate *)other toUnitGranularity:(NSCalendarUnit)unit;
- (BOOL)isDate:(NSDate *)date equalToDate:(NSDate *)other toUnitGranularity:(NSCalendarUnit)unit;
- (BOOL)isDate:(NSDate *)date inSameDayAsDate:(NSDate *)other;
- (BOOL)isDateInToday:(NSDate *)date;
- (BOOL)isDateInYesterday:(NSDate *)date;
- (BOOL)isDateInTomorrow:(NSDate *)date;
- (BOOL)date:(NSDate *)date matchesComponents:(NSDateComponents *)components;
@end

@interface NSDateComponents (OXAdditions)
- (BOOL)isLeapMonth;
@property(readonly, getter=isValidDate) BOOL validDate;
@end

@interface NSDateFormatter (OXAdditions)
@property(getter=isLenient) BOOL lenient;
- (void)setLocalizedDateFormatFromTemplate:(NSString *)fields;
@end

@interface NSTimeZone (OXAdditions)
@property(readonly, getter=isDaylightSavingTime) BOOL daylightSavingTime;
@end

@interface NSLocale (OXAdditions)
@property(readonly) BOOL usesMetricSystem;
@property(readonly) NSString *decimalSeparator, *groupingSeparator, *currencySymbol, *currencyCode;
- (NSString *)localizedStringForLocaleIdentifier:(NSString *)identifier;
- (NSString *)localizedStringForLanguageCode:(NSString *)code;
- (NSString *)localizedStringForCountryCode:(NSString *)code;
@end
