// CommonCrypto gives the published answers, whole and in steps.
//! needs: apple
#include <CommonCrypto/CommonCrypto.h>

#include "test.h"

static void show(const char *name, const unsigned char *bytes, size_t length) {
    printf("%s ", name);
    for (size_t i = 0; i < length; i++) printf("%02x", bytes[i]);
    say("%s", "");
}

// The context is copied half way, and the data of the whole is overwritten by its own digest.
#define DIGEST(name, Context)                                                        \
    do {                                                                             \
        unsigned char whole[name##_DIGEST_LENGTH] = "abc", stepped[sizeof whole];    \
        show(#name, name(whole, 3, whole), sizeof whole);                            \
        Context first;                                                               \
        CHECK(name##_Init(&first) && name##_Update(&first, "a", 1) && name##_Update(&first, NULL, 0)); \
        Context copy = first;                                                        \
        CHECK(name##_Update(&copy, "bc", 2) && name##_Final(stepped, &copy));        \
        CHECK(!memcmp(whole, stepped, sizeof whole));                                \
    } while (0)

static void hmac(CCHmacAlgorithm algorithm, size_t length) {
    unsigned char whole[64], stepped[64];
    CCHmac(algorithm, "Jefe", 4, "what do ya want for nothing?", 28, whole);
    show("HMAC", whole, length);
    CCHmacContext context;
    CCHmacInit(&context, algorithm, "Jefe", 4);
    CCHmacUpdate(&context, "what do ya ", 11);
    CCHmacUpdate(&context, "want for nothing?", 17);
    CCHmacFinal(&context, stepped);
    CHECK(!memcmp(whole, stepped, length));
}

// A message gives the same whole as a byte at a time, and comes back.
static void aes(size_t key_length, CCOptions options) {
    const char *key = "0123456789abcdef0123456789abcdef", *start = "fedcba9876543210", *text = "a block and then some";
    unsigned char whole[32], stepped[32];
    size_t length, done = 0, more;
    options |= kCCOptionPKCS7Padding;
    CHECK(CCCrypt(kCCEncrypt, kCCAlgorithmAES, options, key, key_length, start, text, 21, whole, 31, &length) == kCCBufferTooSmall);
    CHECK(!CCCrypt(kCCEncrypt, kCCAlgorithmAES, options, key, key_length, start, text, 21, whole, length, &length));
    show("AES", whole, length);

    CCCryptorRef cryptor;
    CHECK(!CCCryptorCreate(kCCDecrypt, kCCAlgorithmAES, options, key, key_length, start, &cryptor));
    CHECK_EQUAL(CCCryptorGetOutputLength(cryptor, 32, false), 16);
    for (size_t i = 0; i < length; i++, done += more)
        CHECK(!CCCryptorUpdate(cryptor, whole + i, 1, stepped + done, 32 - done, &more));
    CHECK(!CCCryptorFinal(cryptor, stepped + done, 32 - done, &more) && !CCCryptorRelease(cryptor));
    CHECK(done + more == 21 && !memcmp(stepped, text, 21));

    CHECK_EQUAL(CCCrypt(kCCDecrypt, kCCAlgorithmAES, options, key, key_length, start, whole, 16, stepped, 32, NULL), kCCDecodeError);
    CHECK_EQUAL(CCCrypt(kCCEncrypt, kCCAlgorithmAES, 0, key, key_length, NULL, text, 21, stepped, 32, NULL), kCCAlignmentError);
    CHECK_EQUAL(CCCrypt(kCCEncrypt, kCCAlgorithmAES, 0, key, 5, NULL, text, 16, stepped, 32, NULL), kCCKeySizeError);
}

int main(void) {
    aes(kCCKeySizeAES128, 0);
    aes(kCCKeySizeAES192, kCCOptionECBMode);
    aes(kCCKeySizeAES256, 0);

    DIGEST(CC_MD4, CC_MD4_CTX);
    DIGEST(CC_MD5, CC_MD5_CTX);
    DIGEST(CC_SHA1, CC_SHA1_CTX);
    DIGEST(CC_SHA224, CC_SHA256_CTX);
    DIGEST(CC_SHA256, CC_SHA256_CTX);
    DIGEST(CC_SHA384, CC_SHA512_CTX);
    DIGEST(CC_SHA512, CC_SHA512_CTX);

    hmac(kCCHmacAlgMD5, CC_MD5_DIGEST_LENGTH);
    hmac(kCCHmacAlgSHA1, CC_SHA1_DIGEST_LENGTH);
    hmac(kCCHmacAlgSHA224, CC_SHA224_DIGEST_LENGTH);
    hmac(kCCHmacAlgSHA256, CC_SHA256_DIGEST_LENGTH);
    hmac(kCCHmacAlgSHA384, CC_SHA384_DIGEST_LENGTH);
    hmac(kCCHmacAlgSHA512, CC_SHA512_DIGEST_LENGTH);

    uint8_t key[20], other[20];
    const uint8_t *salt = (const uint8_t *)"salt";
    for (CCPseudoRandomAlgorithm function = kCCPRFHmacAlgSHA1; function <= kCCPRFHmacAlgSHA512; function++) {
        CHECK_EQUAL(CCKeyDerivationPBKDF(kCCPBKDF2, "password", 8, salt, 4, function, 2, key, 20), kCCSuccess);
        show("PBKDF2", key, 20);
    }
    CHECK_EQUAL(CCKeyDerivationPBKDF(kCCPBKDF2, "password", 8, salt, 4, kCCPRFHmacAlgSHA1, 0, key, 20), kCCParamError);

    memcpy(other, key, 20);
    CHECK(CCRandomGenerateBytes(other, 20) == kCCSuccess && memcmp(key, other, 20));
}
