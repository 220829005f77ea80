/* Random bytes that are fit for keys. */
#ifndef OXOBJC_COMMONCRYPTO_COMMONRANDOM_H
#define OXOBJC_COMMONCRYPTO_COMMONRANDOM_H
#pragma GCC system_header

#include <CommonCrypto/CommonCryptoError.h>
#include <stddef.h>
#include <sys/cdefs.h>

__BEGIN_DECLS

typedef CCCryptorStatus CCRNGStatus;

CCRNGStatus CCRandomGenerateBytes(void *buffer, size_t length);

__END_DECLS

#endif
