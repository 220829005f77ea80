/* Keys from passwords. */
#ifndef OXOBJC_COMMONCRYPTO_COMMONKEYDERIVATION_H
#define OXOBJC_COMMONCRYPTO_COMMONKEYDERIVATION_H
#pragma GCC system_header

#include <CommonCrypto/CommonCryptoError.h>
#include <CommonCrypto/CommonHMAC.h>

__BEGIN_DECLS

typedef uint32_t CCPBKDFAlgorithm;
enum { kCCPBKDF2 = 2 };

typedef uint32_t CCPseudoRandomAlgorithm;
enum { kCCPRFHmacAlgSHA1 = 1, kCCPRFHmacAlgSHA224, kCCPRFHmacAlgSHA256, kCCPRFHmacAlgSHA384, kCCPRFHmacAlgSHA512 };

/** Gives kCCSuccess or kCCParamError. */
int CCKeyDerivationPBKDF(CCPBKDFAlgorithm algorithm, const char *password, size_t password_length,
                         const uint8_t *salt, size_t salt_length, CCPseudoRandomAlgorithm function,
                         unsigned rounds, uint8_t *key, size_t key_length);

__END_DECLS

#endif
