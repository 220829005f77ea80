// What Core Foundation's files share.
#pragma once

#include "../support.h"

#include <CoreFoundation/CoreFoundation.h>

// References are cast to the subclasses that implement them.
#pragma clang diagnostic ignored "-Wbridge-cast"

@interface NSObject (OXTypeID)
- (CFTypeID)_cfTypeID;
@end

// A type's ID is the address of its name, so it needs no registering.
#define OX_TYPE_ID(Name)                   \
    CFTypeID Name##GetTypeID(void) {       \
        return (CFTypeID) @ #Name;         \
    }

// Makes every instance of `Class` a `Name`.
#define OX_BRIDGE(Name, Class)             \
    OX_TYPE_ID(Name)                       \
    @implementation Class (OXTypeID)       \
    -(CFTypeID)_cfTypeID {                 \
        return Name##GetTypeID();          \
    }                                      \
    @end

// C programs have no autorelease pool, so whatever may need one brings its own.
#define OX_POOLED(...)                     \
    ({                                     \
        __typeof__(__VA_ARGS__) result_;   \
        @autoreleasepool {                 \
            result_ = (__VA_ARGS__);       \
        }                                  \
        result_;                           \
    })

// The result of a function with Create or Copy in its name.
#define OX_OWNED(...) ((void *)OX_POOLED([(__VA_ARGS__) retain]))

static inline NSRange OXRange(CFRange range) {
    return NSMakeRange(range.location, range.length);
}

static inline CFRange OXFound(NSRange range) {
    return range.location == NSNotFound ? CFRangeMake(kCFNotFound, 0) : CFRangeMake(range.location, range.length);
}

// Ends the program for a caller's mistake, with one line that names the function.
OX_HIDDEN _Noreturn void OXMisuse(const char *function, const char *mistake);

// The callbacks of a collection of objects.
OX_HIDDEN const void *OXRetainCallBack(CFAllocatorRef allocator, const void *object);
OX_HIDDEN const void *OXCopyCallBack(CFAllocatorRef allocator, const void *object);
OX_HIDDEN void OXReleaseCallBack(CFAllocatorRef allocator, const void *object);

// A dictionary's callbacks and a set's start with the same fields as an array's.
#define OX_ARRAY_CALLBACKS(given)                                                                    \
    ((given) ? (CFArrayCallBacks){0, (given)->retain, (given)->release, (given)->copyDescription, (given)->equal} \
             : (CFArrayCallBacks){0})

static inline const void *OXKeep(const CFArrayCallBacks *callBacks, CFAllocatorRef allocator, const void *value) {
    return callBacks->retain ? callBacks->retain(allocator, value) : value;
}

static inline void OXDrop(const CFArrayCallBacks *callBacks, CFAllocatorRef allocator, const void *value) {
    if (callBacks->release)
        callBacks->release(allocator, value);
}

static inline BOOL OXSame(const CFArrayCallBacks *callBacks, const void *first, const void *second) {
    return first == second || (callBacks->equal && callBacks->equal(first, second));
}

static inline NSString *OXDescribe(const CFArrayCallBacks *callBacks, const void *value) {
    return callBacks->copyDescription ? CFBridgingRelease(callBacks->copyDescription(value))
                                      : [NSString stringWithFormat:@"<%p>", value];
}

// Whether ASCII text is the same bytes in this encoding, for those in common use.
static inline BOOL OXExtendsASCII(CFStringEncoding encoding) {
    return encoding == kCFStringEncodingUTF8 || encoding == kCFStringEncodingASCII ||
           encoding == kCFStringEncodingMacRoman || encoding == kCFStringEncodingISOLatin1 ||
           encoding == kCFStringEncodingWindowsLatin1;
}
