/* Byte order. Both of the processors that oxobjc runs on are little-endian. */
#ifndef OXOBJC_LIBKERN_OSBYTEORDER_H
#define OXOBJC_LIBKERN_OSBYTEORDER_H
#pragma GCC system_header

#include <os/base.h>
#include <stdint.h>

enum { OSUnknownByteOrder, OSLittleEndian, OSBigEndian };
OS_INLINE int32_t OSHostByteOrder(void) { return OSLittleEndian; }

#define OSSwapInt16(x) __builtin_bswap16(x)
#define OSSwapConstInt16 OSSwapInt16
#define OSSwapHostToBigInt16 OSSwapInt16
#define OSSwapHostToBigConstInt16 OSSwapInt16
#define OSSwapBigToHostInt16 OSSwapInt16
#define OSSwapBigToHostConstInt16 OSSwapInt16
#define OSSwapHostToLittleInt16(x) ((uint16_t)(x))
#define OSSwapHostToLittleConstInt16(x) ((uint16_t)(x))
#define OSSwapLittleToHostInt16(x) ((uint16_t)(x))
#define OSSwapLittleToHostConstInt16(x) ((uint16_t)(x))

#define OSSwapInt32(x) __builtin_bswap32(x)
#define OSSwapConstInt32 OSSwapInt32
#define OSSwapHostToBigInt32 OSSwapInt32
#define OSSwapHostToBigConstInt32 OSSwapInt32
#define OSSwapBigToHostInt32 OSSwapInt32
#define OSSwapBigToHostConstInt32 OSSwapInt32
#define OSSwapHostToLittleInt32(x) ((uint32_t)(x))
#define OSSwapHostToLittleConstInt32(x) ((uint32_t)(x))
#define OSSwapLittleToHostInt32(x) ((uint32_t)(x))
#define OSSwapLittleToHostConstInt32(x) ((uint32_t)(x))

#define OSSwapInt64(x) __builtin_bswap64(x)
#define OSSwapConstInt64 OSSwapInt64
#define OSSwapHostToBigInt64 OSSwapInt64
#define OSSwapHostToBigConstInt64 OSSwapInt64
#define OSSwapBigToHostInt64 OSSwapInt64
#define OSSwapBigToHostConstInt64 OSSwapInt64
#define OSSwapHostToLittleInt64(x) ((uint64_t)(x))
#define OSSwapHostToLittleConstInt64(x) ((uint64_t)(x))
#define OSSwapLittleToHostInt64(x) ((uint64_t)(x))
#define OSSwapLittleToHostConstInt64(x) ((uint64_t)(x))

/* OSReadBigInt16(base, offset), OSWriteLittleInt64(base, offset, value) and so on, at any alignment. */
#define OXOBJC_ACCESSORS(order, bits, convert)                                                          \
    OS_INLINE uint##bits##_t OSRead##order##Int##bits(const volatile void *base, uintptr_t offset) {    \
        uint##bits##_t value;                                                                           \
        __builtin_memcpy(&value, (const char *)base + offset, sizeof value);                            \
        return convert##Int##bits(value);                                                               \
    }                                                                                                   \
    OS_INLINE void OSWrite##order##Int##bits(volatile void *base, uintptr_t offset, uint##bits##_t value) { \
        value = convert##Int##bits(value);                                                              \
        __builtin_memcpy((char *)base + offset, &value, sizeof value);                                  \
    }
#define OXOBJC_ALL_ACCESSORS(bits) \
    OXOBJC_ACCESSORS(Big, bits, OSSwap) OXOBJC_ACCESSORS(Swap, bits, OSSwap) \
    OXOBJC_ACCESSORS(Little, bits, OSSwapHostToLittle)
OXOBJC_ALL_ACCESSORS(16)
OXOBJC_ALL_ACCESSORS(32)
OXOBJC_ALL_ACCESSORS(64)

#endif
