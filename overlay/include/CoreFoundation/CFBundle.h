/* A bundle's settings and resources. Each is an NSBundle. */
#ifndef OXOBJC_ABI_APPLE
#  include_next <CoreFoundation/CFBundle.h>
#elif !defined(OXOBJC_CFBUNDLE_H)
#define OXOBJC_CFBUNDLE_H

#include <CoreFoundation/CFURL.h>

CF_EXTERN_C_BEGIN
CF_IMPLICIT_BRIDGING_ENABLED

typedef struct CF_BRIDGED_MUTABLE_TYPE(id) __CFBundle *CFBundleRef;

CF_EXPORT const CFStringRef kCFBundleInfoDictionaryVersionKey, kCFBundleExecutableKey, kCFBundleIdentifierKey,
    kCFBundleVersionKey, kCFBundleDevelopmentRegionKey, kCFBundleNameKey, kCFBundleLocalizationsKey;

CF_EXPORT CFTypeID CFBundleGetTypeID(void);
CF_EXPORT CFBundleRef CFBundleGetMainBundle(void);
CF_EXPORT CFBundleRef CFBundleGetBundleWithIdentifier(CFStringRef identifier);
CF_EXPORT CFBundleRef CFBundleCreate(CFAllocatorRef allocator, CFURLRef url);

CF_EXPORT CFStringRef CFBundleGetIdentifier(CFBundleRef bundle);
CF_EXPORT CFDictionaryRef CFBundleGetInfoDictionary(CFBundleRef bundle);
CF_EXPORT CFTypeRef CFBundleGetValueForInfoDictionaryKey(CFBundleRef bundle, CFStringRef key);
CF_EXPORT CFURLRef CFBundleCopyBundleURL(CFBundleRef bundle);
CF_EXPORT CFURLRef CFBundleCopyExecutableURL(CFBundleRef bundle);
CF_EXPORT CFURLRef CFBundleCopyResourcesDirectoryURL(CFBundleRef bundle);
CF_EXPORT CFURLRef CFBundleCopyResourceURL(CFBundleRef bundle, CFStringRef name, CFStringRef type, CFStringRef folder);
CF_EXPORT CFStringRef CFBundleCopyLocalizedString(CFBundleRef bundle, CFStringRef key, CFStringRef fallback,
    CFStringRef table) CF_FORMAT_ARGUMENT(2);

#define CFCopyLocalizedString(key, comment) CFCopyLocalizedStringFromTable(key, NULL, comment)
#define CFCopyLocalizedStringFromTable(key, table, comment) \
    CFCopyLocalizedStringFromTableInBundle(key, table, CFBundleGetMainBundle(), comment)
#define CFCopyLocalizedStringFromTableInBundle(key, table, bundle, comment) \
    CFBundleCopyLocalizedString(bundle, key, key, table)

CF_IMPLICIT_BRIDGING_DISABLED
CF_EXTERN_C_END

#endif
