// With no LANG, as in most containers, the current locale is POSIX, in whose order case always matters.
#include "../support.h"

OX_WRAP("NSString", "-compare:options:range:locale:", NSComparisonResult, compare, NSString *other, NSUInteger options,
        NSRange range, id locale) {
    BOOL isPOSIX = options & NSCaseInsensitiveSearch && [locale isKindOfClass:NSLocale.class] &&
                   [[locale localeIdentifier] isEqual:@"en_US_POSIX"];
    return compareOriginal(self, _cmd, other, options, range, isPOSIX ? nil : locale);
}
