#include "bridge.h"

OX_BRIDGE(CFData, NSData)

CFDataRef CFDataCreate(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length) {
    return (CFDataRef)[[NSData alloc] initWithBytes:bytes length:length];
}

CFDataRef CFDataCreateWithBytesNoCopy(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length,
                                      CFAllocatorRef deallocator) {
    id kept = (id)deallocator;
    return (CFDataRef)[[NSData alloc] initWithBytesNoCopy:(void *)bytes
                                                   length:length
                                              deallocator:^(void *memory, NSUInteger size) {
                                                  CFAllocatorDeallocate((CFAllocatorRef)kept, memory);
                                              }];
}

// The bytes of a "no copy" original may not last, and -copy would share them.
CFDataRef CFDataCreateCopy(CFAllocatorRef allocator, CFDataRef data) {
    return CFDataCreate(allocator, CFDataGetBytePtr(data), CFDataGetLength(data));
}

CFMutableDataRef CFDataCreateMutable(CFAllocatorRef allocator, CFIndex capacity) {
    return (CFMutableDataRef)[[NSMutableData alloc] initWithCapacity:capacity];
}

CFMutableDataRef CFDataCreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity, CFDataRef data) {
    return (CFMutableDataRef)[(NSData *)data mutableCopy];
}

CFIndex CFDataGetLength(CFDataRef data) {
    return [(NSData *)data length];
}

const UInt8 *CFDataGetBytePtr(CFDataRef data) {
    return [(NSData *)data bytes];
}

void CFDataGetBytes(CFDataRef data, CFRange range, UInt8 *buffer) {
    [(NSData *)data getBytes:buffer range:OXRange(range)];
}

CFRange CFDataFind(CFDataRef data, CFDataRef sought, CFRange range, CFDataSearchFlags options) {
    return OXFound([(NSData *)data rangeOfData:(NSData *)sought options:(NSUInteger)options range:OXRange(range)]);
}

UInt8 *CFDataGetMutableBytePtr(CFMutableDataRef data) {
    return [(NSMutableData *)data mutableBytes];
}

void CFDataSetLength(CFMutableDataRef data, CFIndex length) {
    [(NSMutableData *)data setLength:length];
}

void CFDataIncreaseLength(CFMutableDataRef data, CFIndex extra) {
    [(NSMutableData *)data increaseLengthBy:extra];
}

void CFDataAppendBytes(CFMutableDataRef data, const UInt8 *bytes, CFIndex length) {
    [(NSMutableData *)data appendBytes:bytes length:length];
}

void CFDataReplaceBytes(CFMutableDataRef data, CFRange range, const UInt8 *bytes, CFIndex length) {
    [(NSMutableData *)data replaceBytesInRange:OXRange(range) withBytes:bytes length:length];
}

void CFDataDeleteBytes(CFMutableDataRef data, CFRange range) {
    CFDataReplaceBytes(data, range, NULL, 0);
}
