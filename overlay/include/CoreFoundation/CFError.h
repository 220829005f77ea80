/* Errors. */
#ifndef OXOBJC_ABI_APPLE
#  include_next <CoreFoundation/CFError.h>
#elif !defined(OXOBJC_CFERROR_H)
#define OXOBJC_CFERROR_H

#include <CoreFoundation/CFDictionary.h>
#include <CoreFoundation/CFString.h>

CF_EXTERN_C_BEGIN
CF_IMPLICIT_BRIDGING_ENABLED

typedef struct CF_BRIDGED_TYPE(NSError) __CFError *CFErrorRef;
typedef CFStringRef CFErrorDomain;

CF_EXPORT const CFErrorDomain kCFErrorDomainPOSIX, kCFErrorDomainOSStatus, kCFErrorDomainMach, kCFErrorDomainCocoa;
CF_EXPORT const CFStringRef kCFErrorLocalizedDescriptionKey, kCFErrorLocalizedFailureReasonKey,
    kCFErrorLocalizedRecoverySuggestionKey, kCFErrorDescriptionKey, kCFErrorUnderlyingErrorKey, kCFErrorURLKey,
    kCFErrorFilePathKey;

CF_EXPORT CFTypeID CFErrorGetTypeID(void);
CF_EXPORT CFErrorRef CFErrorCreate(CFAllocatorRef allocator, CFErrorDomain domain, CFIndex code,
    CFDictionaryRef userInfo);
CF_EXPORT CFErrorRef CFErrorCreateWithUserInfoKeysAndValues(CFAllocatorRef allocator, CFErrorDomain domain,
    CFIndex code, const void *const *keys, const void *const *values, CFIndex count);
CF_EXPORT CFErrorDomain CFErrorGetDomain(CFErrorRef error);
CF_EXPORT CFIndex CFErrorGetCode(CFErrorRef error);
CF_EXPORT CFDictionaryRef CFErrorCopyUserInfo(CFErrorRef error);
CF_EXPORT CFStringRef CFErrorCopyDescription(CFErrorRef error);
CF_EXPORT CFStringRef CFErrorCopyFailureReason(CFErrorRef error);
CF_EXPORT CFStringRef CFErrorCopyRecoverySuggestion(CFErrorRef error);

CF_IMPLICIT_BRIDGING_DISABLED
CF_EXTERN_C_END

#endif
