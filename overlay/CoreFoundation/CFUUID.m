#include "bridge.h"

OX_BRIDGE(CFUUID, NSUUID)

CFUUIDRef CFUUIDCreate(CFAllocatorRef allocator) {
    return (CFUUIDRef)[NSUUID new];
}

CFUUIDRef CFUUIDCreateFromString(CFAllocatorRef allocator, CFStringRef string) {
    return string ? (CFUUIDRef)OX_POOLED([[NSUUID alloc] initWithUUIDString:(NSString *)string]) : NULL;
}

CFUUIDRef CFUUIDCreateFromUUIDBytes(CFAllocatorRef allocator, CFUUIDBytes bytes) {
    return (CFUUIDRef)[[NSUUID alloc] initWithUUIDBytes:(UInt8 *)&bytes];
}

CFStringRef CFUUIDCreateString(CFAllocatorRef allocator, CFUUIDRef uuid) {
    return OX_OWNED([(NSUUID *)uuid UUIDString]);
}

CFUUIDBytes CFUUIDGetUUIDBytes(CFUUIDRef uuid) {
    CFUUIDBytes bytes;
    [(NSUUID *)uuid getUUIDBytes:(UInt8 *)&bytes];
    return bytes;
}
