// Linked into Base. Its arrays, dictionaries and sets call these in place of NSZoneMalloc and its kin.
// Most of their buffers are small and short-lived, and the runtime makes an object in a fraction of
// the time that malloc takes. No buffer leaves the file that made it.
#import <Foundation/Foundation.h>

#pragma GCC visibility push(hidden)

enum { largestInObject = 512 };

typedef struct {
    // Nil if the buffer is from a zone.
    Class isa;
    NSUInteger size;
} Header;

__attribute__((objc_root_class))
@interface OXStorage {
    Header header;
}
@end

@implementation OXStorage
+ (Class)class {
    return self;
}
@end

// A size that overflows becomes one that no zone can give.
static NSUInteger withHeader(NSUInteger count, NSUInteger each) {
    NSUInteger size;
    return __builtin_mul_overflow(count, each, &size) || __builtin_add_overflow(size, sizeof(Header), &size)
               ? NSUIntegerMax
               : size;
}

static void *inObject(NSUInteger size) {
    Header *header = (Header *)class_createInstance([OXStorage class], size);
    header->size = size;
    return header + 1;
}

static void *inZone(Header *header, NSUInteger size) {
    *header = (Header){Nil, size};
    return header + 1;
}

void *OXStorageMalloc(NSZone *zone, NSUInteger size) {
    return size <= largestInObject ? inObject(size) : inZone(NSZoneMalloc(NULL, withHeader(1, size)), size);
}

void *OXStorageCalloc(NSZone *zone, NSUInteger count, NSUInteger each) {
    NSUInteger whole = withHeader(count, each), size = whole - sizeof(Header);
    return size <= largestInObject ? inObject(size) : inZone(NSZoneCalloc(NULL, 1, whole), size);
}

void OXStorageFree(NSZone *zone, void *buffer) {
    if (!buffer)
        return;
    Header *header = (Header *)buffer - 1;
    if (header->isa)
        object_dispose((id)header);
    else
        NSZoneFree(NULL, header);
}

void *OXStorageRealloc(NSZone *zone, void *buffer, NSUInteger size) {
    if (!buffer)
        return OXStorageMalloc(zone, size);
    Header *header = (Header *)buffer - 1;
    if (!header->isa)
        return inZone(NSZoneRealloc(NULL, header, withHeader(1, size)), size);
    void *moved = memcpy(OXStorageMalloc(zone, size), buffer, MIN(size, header->size));
    OXStorageFree(zone, buffer);
    return moved;
}

#pragma GCC visibility pop
