// ICU cannot count the eras between two dates, and so Base gives nil to code that asks for every unit.
#ifdef OXOBJC_ABI_APPLE
#include "../support.h"

OX_WRAP("NSCalendar", "-components:fromDate:toDate:options:", NSDateComponents *, difference, NSUInteger units,
        NSDate *start, NSDate *end, NSUInteger options) {
    NSDateComponents *span = differenceOriginal(self, _cmd, units & ~NSCalendarUnitEra, start, end, options);
    // The years cover the whole span.
    if (units & NSCalendarUnitEra)
        span.era = 0;
    return span;
}

#endif
