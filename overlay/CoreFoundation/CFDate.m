#include "bridge.h"

const CFTimeInterval kCFAbsoluteTimeIntervalSince1970 = 978307200, kCFAbsoluteTimeIntervalSince1904 = 3061152000;

OX_BRIDGE(CFDate, NSDate)

CFAbsoluteTime CFAbsoluteTimeGetCurrent(void) {
    return [NSDate timeIntervalSinceReferenceDate];
}

CFDateRef CFDateCreate(CFAllocatorRef allocator, CFAbsoluteTime time) {
    return (CFDateRef)[[NSDate alloc] initWithTimeIntervalSinceReferenceDate:time];
}

CFAbsoluteTime CFDateGetAbsoluteTime(CFDateRef date) {
    return [(NSDate *)date timeIntervalSinceReferenceDate];
}

CFTimeInterval CFDateGetTimeIntervalSinceDate(CFDateRef date, CFDateRef other) {
    return [(NSDate *)date timeIntervalSinceDate:(NSDate *)other];
}

CFComparisonResult CFDateCompare(CFDateRef first, CFDateRef second, void *context) {
    return (CFComparisonResult)[(NSDate *)first compare:(NSDate *)second];
}
