/* The one part of Security that is here. On a Mac, Foundation brings it too. */
#ifndef OXOBJC_SECURITY_SECRANDOM_H
#define OXOBJC_SECURITY_SECRANDOM_H
#pragma GCC system_header

#include <CommonCrypto/CommonRandom.h>

typedef const struct __SecRandom *SecRandomRef;
#define kSecRandomDefault ((SecRandomRef)0)
enum { errSecSuccess = 0, errSecParam = -50 };

static __inline__ int SecRandomCopyBytes(SecRandomRef generator, size_t length, void *buffer) {
    return !generator && CCRandomGenerateBytes(buffer, length) == kCCSuccess ? errSecSuccess : errSecParam;
}

#endif
