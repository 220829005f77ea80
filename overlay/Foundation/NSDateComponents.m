// Base compares date components by their addresses.
#include "../support.h"

static NSDictionary *valuesOf(NSDateComponents *components) {
    return [components dictionaryWithValuesForKeys:@[
        @"era", @"year", @"quarter", @"month", @"day", @"hour", @"minute", @"second", @"nanosecond", @"weekday",
        @"weekdayOrdinal", @"weekOfMonth", @"weekOfYear", @"yearForWeekOfYear", @"leapMonth", @"calendar", @"timeZone"
    ]];
}

@implementation NSDateComponents (OXEquality)

- (BOOL)isEqual:(id)other {
    return [other isKindOfClass:[NSDateComponents class]] && [valuesOf(self) isEqual:valuesOf(other)];
}

- (NSUInteger)hash {
    NSUInteger days = ((NSUInteger)self.year * 12 + self.month) * 31 + self.day;
    return ((days * 24 + self.hour) * 60 + self.minute) * 60 + self.second;
}

@end
