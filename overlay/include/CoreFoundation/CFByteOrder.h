/* Conversions between byte orders. */
#ifndef OXOBJC_ABI_APPLE
#  include_next <CoreFoundation/CFByteOrder.h>
#elif !defined(OXOBJC_CFBYTEORDER_H)
#define OXOBJC_CFBYTEORDER_H

#include <CoreFoundation/CFBase.h>
#include <libkern/OSByteOrder.h>
/* For ntohl and its kin, which every program has on a Mac. */
#include <netinet/in.h>

typedef CFIndex CFByteOrder;
enum { CFByteOrderUnknown, CFByteOrderLittleEndian, CFByteOrderBigEndian };

CF_INLINE CFByteOrder CFByteOrderGetCurrent(void) {
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? CFByteOrderLittleEndian : CFByteOrderBigEndian;
}

#define OXOBJC_SWAP_UNLESS(order, bits, name)                                  \
    CF_INLINE uint##bits##_t CFSwapInt##bits##name(uint##bits##_t value) {     \
        return CFByteOrderGetCurrent() == order ? value : __builtin_bswap##bits(value); \
    }

/* CFSwapInt32, CFSwapInt32BigToHost, CFSwapInt32HostToLittle and so on. */
#define OXOBJC_INTEGER_SWAPS(bits)                                  \
    OXOBJC_SWAP_UNLESS(CFByteOrderUnknown, bits, )                  \
    OXOBJC_SWAP_UNLESS(CFByteOrderBigEndian, bits, BigToHost)       \
    OXOBJC_SWAP_UNLESS(CFByteOrderBigEndian, bits, HostToBig)       \
    OXOBJC_SWAP_UNLESS(CFByteOrderLittleEndian, bits, LittleToHost) \
    OXOBJC_SWAP_UNLESS(CFByteOrderLittleEndian, bits, HostToLittle)

OXOBJC_INTEGER_SWAPS(16)
OXOBJC_INTEGER_SWAPS(32)
OXOBJC_INTEGER_SWAPS(64)

/** The bits of a floating-point number, big-endian. */
typedef struct { uint32_t v; } CFSwappedFloat32;
typedef struct { uint64_t v; } CFSwappedFloat64;

/* CFConvertFloat32HostToSwapped, CFConvertDoubleSwappedToHost and so on. */
#define OXOBJC_FLOAT_SWAPS(Name, Type, bits)                                      \
    CF_INLINE CFSwappedFloat##bits CFConvert##Name##HostToSwapped(Type value) {   \
        CFSwappedFloat##bits swapped;                                             \
        __builtin_memcpy(&swapped, &value, sizeof value);                         \
        swapped.v = CFSwapInt##bits##HostToBig(swapped.v);                        \
        return swapped;                                                           \
    }                                                                             \
    CF_INLINE Type CFConvert##Name##SwappedToHost(CFSwappedFloat##bits swapped) { \
        Type value;                                                               \
        swapped.v = CFSwapInt##bits##BigToHost(swapped.v);                        \
        __builtin_memcpy(&value, &swapped, sizeof value);                         \
        return value;                                                             \
    }

OXOBJC_FLOAT_SWAPS(Float32, float, 32)
OXOBJC_FLOAT_SWAPS(Float, float, 32)
OXOBJC_FLOAT_SWAPS(Float64, double, 64)
OXOBJC_FLOAT_SWAPS(Double, double, 64)

#endif
