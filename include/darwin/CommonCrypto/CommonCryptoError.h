/* The results of CommonCrypto's calls. */
#ifndef OXOBJC_COMMONCRYPTO_COMMONCRYPTOERROR_H
#define OXOBJC_COMMONCRYPTO_COMMONCRYPTOERROR_H
#pragma GCC system_header

#include <stdint.h>

typedef int32_t CCStatus, CCCryptorStatus;
enum {
    kCCSuccess = 0,
    kCCParamError = -4300,
    kCCBufferTooSmall = -4301,
    kCCMemoryFailure = -4302,
    kCCAlignmentError = -4303,
    kCCDecodeError = -4304,
    kCCUnimplemented = -4305,
    kCCOverflow = -4306,
    kCCRNGFailure = -4307,
    kCCUnspecifiedError = -4308,
    kCCCallSequenceError = -4309,
    kCCKeySizeError = -4310
};

#endif
