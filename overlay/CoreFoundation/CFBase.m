// What can be done with any reference.
#include "bridge.h"

double kCFCoreFoundationVersionNumber = 1673.126;

void OXMisuse(const char *function, const char *mistake) {
    fprintf(stderr, "%s: %s\n", function, mistake);
    abort();
}

static id required(CFTypeRef object, const char *function) {
    if (!object)
        OXMisuse(function, "the object is NULL");
    return (id)object;
}

CFTypeRef CFRetain(CFTypeRef object) {
    return [required(object, __func__) retain];
}

void CFRelease(CFTypeRef object) {
    [required(object, __func__) release];
}

CFTypeRef CFAutorelease(CFTypeRef object) {
    return [required(object, __func__) autorelease];
}

CFIndex CFGetRetainCount(CFTypeRef object) {
    return MIN([required(object, __func__) retainCount], (NSUInteger)LONG_MAX);
}

Boolean CFEqual(CFTypeRef first, CFTypeRef second) {
    return first == second || [(id)first isEqual:(id)second];
}

CFHashCode CFHash(CFTypeRef object) {
    return [(id)object hash];
}

CFStringRef CFCopyDescription(CFTypeRef object) {
    return OX_OWNED([(id)object description]);
}

void CFShow(CFTypeRef object) {
    @autoreleasepool {
        fprintf(stderr, "%s\n", object ? [(id)object description].UTF8String : "(null)");
    }
}

CFTypeID CFGetTypeID(CFTypeRef object) {
    return [required(object, __func__) _cfTypeID];
}

CFStringRef CFCopyTypeIDDescription(CFTypeID type) {
    return (CFStringRef)type;
}

@implementation NSObject (OXTypeID)

- (CFTypeID)_cfTypeID {
    return (CFTypeID) @"CFType";
}

@end

OX_BRIDGE(CFNull, NSNull)

const void *OXRetainCallBack(CFAllocatorRef allocator, const void *object) {
    return CFRetain(object);
}

const void *OXCopyCallBack(CFAllocatorRef allocator, const void *object) {
    return [(id)object copy];
}

void OXReleaseCallBack(CFAllocatorRef allocator, const void *object) {
    CFRelease(object);
}
