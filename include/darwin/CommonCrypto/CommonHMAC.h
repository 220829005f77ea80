/* Message authentication codes. Each is as long as its digest. */
#ifndef OXOBJC_COMMONCRYPTO_COMMONHMAC_H
#define OXOBJC_COMMONCRYPTO_COMMONHMAC_H
#pragma GCC system_header

#include <CommonCrypto/CommonDigest.h>

__BEGIN_DECLS

typedef uint32_t CCHmacAlgorithm;
enum { kCCHmacAlgSHA1, kCCHmacAlgMD5, kCCHmacAlgSHA256, kCCHmacAlgSHA384, kCCHmacAlgSHA512, kCCHmacAlgSHA224 };

void CCHmac(CCHmacAlgorithm algorithm, const void *key, size_t key_length, const void *data, size_t length,
            void *code);

/* The same in steps. */
typedef struct { uint64_t opaque[48] __attribute__((aligned(16))); } CCHmacContext;
void CCHmacInit(CCHmacContext *context, CCHmacAlgorithm algorithm, const void *key, size_t key_length);
void CCHmacUpdate(CCHmacContext *context, const void *data, size_t length);
void CCHmacFinal(CCHmacContext *context, void *code);

__END_DECLS

#endif
