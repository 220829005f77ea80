/* AES, in the mode CBC unless ECB is asked for. There is no other cipher. */
#ifndef OXOBJC_COMMONCRYPTO_COMMONCRYPTOR_H
#define OXOBJC_COMMONCRYPTO_COMMONCRYPTOR_H
#pragma GCC system_header

#include <CommonCrypto/CommonCryptoError.h>
#include <os/base.h>
#include <stdbool.h>
#include <stddef.h>

__BEGIN_DECLS

typedef uint32_t CCOperation, CCAlgorithm, CCOptions;
enum { kCCEncrypt, kCCDecrypt };
enum { kCCAlgorithmAES = 0, kCCAlgorithmAES128 = 0 };
enum { kCCOptionPKCS7Padding = 1, kCCOptionECBMode = 2 };
enum { kCCKeySizeAES128 = 16, kCCKeySizeAES192 = 24, kCCKeySizeAES256 = 32, kCCBlockSizeAES128 = 16 };

typedef struct _CCCryptor *CCCryptorRef;

/** `iv` is a block long. NULL means zeros. */
CCCryptorStatus CCCryptorCreate(CCOperation operation, CCAlgorithm algorithm, CCOptions options, const void *key,
                                size_t key_length, const void *iv, CCCryptorRef *cryptor);
CCCryptorStatus CCCryptorRelease(CCCryptorRef cryptor);

/** The room that so much more input needs, with that of CCCryptorFinal if it is the last. */
size_t CCCryptorGetOutputLength(CCCryptorRef cryptor, size_t length, bool is_last);

/* With kCCBufferTooSmall, `written` gets the room that is needed, and the call can be made again. */
CCCryptorStatus oxobjc_runCryptor(CCCryptorRef cryptor, const void *input, size_t length, bool is_last,
                                  void *output, size_t room, size_t *written);

OS_INLINE CCCryptorStatus CCCryptorUpdate(CCCryptorRef cryptor, const void *input, size_t length, void *output,
                                          size_t room, size_t *written) {
    return oxobjc_runCryptor(cryptor, input, length, false, output, room, written);
}

OS_INLINE CCCryptorStatus CCCryptorFinal(CCCryptorRef cryptor, void *output, size_t room, size_t *written) {
    return oxobjc_runCryptor(cryptor, NULL, 0, true, output, room, written);
}

OS_INLINE CCCryptorStatus CCCrypt(CCOperation operation, CCAlgorithm algorithm, CCOptions options, const void *key,
                                  size_t key_length, const void *iv, const void *input, size_t length,
                                  void *output, size_t room, size_t *written) {
    CCCryptorRef cryptor = NULL;
    CCCryptorStatus status = CCCryptorCreate(operation, algorithm, options, key, key_length, iv, &cryptor);
    if (status == kCCSuccess) status = oxobjc_runCryptor(cryptor, input, length, true, output, room, written);
    CCCryptorRelease(cryptor);
    return status;
}

__END_DECLS

#endif
