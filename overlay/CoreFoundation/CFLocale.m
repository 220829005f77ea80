#include "bridge.h"

OX_BRIDGE(CFLocale, NSLocale)

CFLocaleRef CFLocaleCreate(CFAllocatorRef allocator, CFLocaleIdentifier identifier) {
    return (CFLocaleRef)OX_POOLED([[NSLocale alloc] initWithLocaleIdentifier:(NSString *)identifier]);
}

CFLocaleRef CFLocaleCopyCurrent(void) {
    return OX_OWNED([NSLocale currentLocale]);
}

CFLocaleRef CFLocaleGetSystem(void) {
    return (CFLocaleRef)[NSLocale systemLocale];
}

CFLocaleIdentifier CFLocaleGetIdentifier(CFLocaleRef locale) {
    return (CFLocaleIdentifier)[(NSLocale *)locale localeIdentifier];
}

CFArrayRef CFLocaleCopyPreferredLanguages(void) {
    return OX_OWNED([NSLocale preferredLanguages]);
}
