/* Message digests. */
#ifndef OXOBJC_COMMONCRYPTO_COMMONDIGEST_H
#define OXOBJC_COMMONCRYPTO_COMMONDIGEST_H
#pragma GCC system_header

#include <stddef.h>
#include <stdint.h>
#include <sys/cdefs.h>

__BEGIN_DECLS

typedef uint32_t CC_LONG;
typedef uint64_t CC_LONG64;

#define CC_MD4_DIGEST_LENGTH 16
#define CC_MD5_DIGEST_LENGTH 16
#define CC_SHA1_DIGEST_LENGTH 20
#define CC_SHA224_DIGEST_LENGTH 28
#define CC_SHA256_DIGEST_LENGTH 32
#define CC_SHA384_DIGEST_LENGTH 48
#define CC_SHA512_DIGEST_LENGTH 64

#define CC_MD4_BLOCK_BYTES 64
#define CC_MD5_BLOCK_BYTES 64
#define CC_SHA1_BLOCK_BYTES 64
#define CC_SHA224_BLOCK_BYTES 64
#define CC_SHA256_BLOCK_BYTES 64
#define CC_SHA384_BLOCK_BYTES 128
#define CC_SHA512_BLOCK_BYTES 128

/* A context may be copied, and needs no freeing. */
typedef struct CC_MD4state_st { uint64_t opaque[16] __attribute__((aligned(16))); } CC_MD4_CTX;
typedef struct CC_MD5state_st { uint64_t opaque[16] __attribute__((aligned(16))); } CC_MD5_CTX;
typedef struct CC_SHA1state_st { uint64_t opaque[16] __attribute__((aligned(16))); } CC_SHA1_CTX;
typedef struct CC_SHA256state_st { uint64_t opaque[16] __attribute__((aligned(16))); } CC_SHA256_CTX;
typedef struct CC_SHA512state_st { uint64_t opaque[32] __attribute__((aligned(16))); } CC_SHA512_CTX;

/* The first gives `digest`. The others do the same in steps, and give 1. */
#define OXOBJC_DIGEST(name, context_type)                                          \
    unsigned char *name(const void *data, CC_LONG length, unsigned char *digest);  \
    int name##_Init(context_type *context);                                        \
    int name##_Update(context_type *context, const void *data, CC_LONG length);    \
    int name##_Final(unsigned char *digest, context_type *context);

OXOBJC_DIGEST(CC_MD4, CC_MD4_CTX)
OXOBJC_DIGEST(CC_MD5, CC_MD5_CTX)
OXOBJC_DIGEST(CC_SHA1, CC_SHA1_CTX)
OXOBJC_DIGEST(CC_SHA224, CC_SHA256_CTX)
OXOBJC_DIGEST(CC_SHA256, CC_SHA256_CTX)
OXOBJC_DIGEST(CC_SHA384, CC_SHA512_CTX)
OXOBJC_DIGEST(CC_SHA512, CC_SHA512_CTX)

__END_DECLS

#endif
