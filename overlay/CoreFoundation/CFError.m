#include "bridge.h"

const CFStringRef kCFErrorDescriptionKey = CFSTR("NSDescription");

OX_BRIDGE(CFError, NSError)

CFErrorRef CFErrorCreate(CFAllocatorRef allocator, CFErrorDomain domain, CFIndex code, CFDictionaryRef userInfo) {
    return OX_OWNED([NSError errorWithDomain:(NSString *)domain
                                        code:code
                                    userInfo:[NSDictionary dictionaryWithDictionary:(NSDictionary *)userInfo]]);
}

CFErrorRef CFErrorCreateWithUserInfoKeysAndValues(CFAllocatorRef allocator, CFErrorDomain domain, CFIndex code,
                                                  const void *const *keys, const void *const *values, CFIndex count) {
    return OX_POOLED(CFErrorCreate(
        allocator, domain, code,
        (CFDictionaryRef)[NSDictionary dictionaryWithObjects:(id *)values forKeys:(id *)keys count:count]));
}

CFErrorDomain CFErrorGetDomain(CFErrorRef error) {
    return (CFErrorDomain)[(NSError *)error domain];
}

CFIndex CFErrorGetCode(CFErrorRef error) {
    return [(NSError *)error code];
}

CFDictionaryRef CFErrorCopyUserInfo(CFErrorRef error) {
    return OX_OWNED([(NSError *)error userInfo] ?: @{});
}

// Base does not know kCFErrorDescriptionKey, which is the last resort.
CFStringRef CFErrorCopyDescription(CFErrorRef reference) {
    NSError *error = (NSError *)reference;
    NSString *detail = error.userInfo[(id)kCFErrorDescriptionKey];
    if (!detail || error.userInfo[NSLocalizedDescriptionKey] || error.localizedFailureReason)
        return OX_OWNED(error.localizedDescription);
    return OX_OWNED([NSString stringWithFormat:@"%@ - %@", error.localizedDescription, detail]);
}

CFStringRef CFErrorCopyFailureReason(CFErrorRef error) {
    return OX_OWNED([(NSError *)error localizedFailureReason]);
}

CFStringRef CFErrorCopyRecoverySuggestion(CFErrorRef error) {
    return OX_OWNED([(NSError *)error localizedRecoverySuggestion]);
}
