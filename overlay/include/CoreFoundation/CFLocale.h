/* Locales, as far as strings need them. */
#ifndef OXOBJC_ABI_APPLE
#  include_next <CoreFoundation/CFLocale.h>
#elif !defined(OXOBJC_CFLOCALE_H)
#define OXOBJC_CFLOCALE_H

#include <CoreFoundation/CFArray.h>

CF_EXTERN_C_BEGIN
CF_IMPLICIT_BRIDGING_ENABLED

typedef const struct CF_BRIDGED_TYPE(NSLocale) __CFLocale *CFLocaleRef;

typedef CFStringRef CFLocaleIdentifier;

CF_EXPORT CFTypeID CFLocaleGetTypeID(void);
CF_EXPORT CFLocaleRef CFLocaleCreate(CFAllocatorRef allocator, CFLocaleIdentifier identifier);
CF_EXPORT CFLocaleRef CFLocaleCopyCurrent(void);
CF_EXPORT CFLocaleRef CFLocaleGetSystem(void);
CF_EXPORT CFLocaleIdentifier CFLocaleGetIdentifier(CFLocaleRef locale);
CF_EXPORT CFArrayRef CFLocaleCopyPreferredLanguages(void);

CF_IMPLICIT_BRIDGING_DISABLED
CF_EXTERN_C_END

#endif
