/* What every Core Foundation type shares. Each reference is an Objective-C object. */
#ifndef OXOBJC_ABI_APPLE
#  include_next <CoreFoundation/CFBase.h>
#elif !defined(OXOBJC_CFBASE_H)
#define OXOBJC_CFBASE_H

#include <CoreFoundation/CFAvailability.h>
#include <MacTypes.h>
#include <TargetConditionals.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#  define CF_EXTERN_C_BEGIN extern "C" {
#  define CF_EXTERN_C_END }
#else
#  define CF_EXTERN_C_BEGIN
#  define CF_EXTERN_C_END
#endif

#define CF_EXPORT extern __attribute__((visibility("default")))
#define CF_INLINE static __inline__ __attribute__((always_inline))
#define CF_WARN_UNUSED_RESULT __attribute__((warn_unused_result))

#ifdef __clang__
#  define OXOBJC_CLANG_ONLY(...) __VA_ARGS__
#else
#  define OXOBJC_CLANG_ONLY(...)
#endif

#define CF_RETURNS_RETAINED OXOBJC_CLANG_ONLY(__attribute__((cf_returns_retained)))
#define CF_RETURNS_NOT_RETAINED OXOBJC_CLANG_ONLY(__attribute__((cf_returns_not_retained)))
#define CF_CONSUMED OXOBJC_CLANG_ONLY(__attribute__((cf_consumed)))
#define CF_RELEASES_ARGUMENT CF_CONSUMED
#define CF_NOESCAPE OXOBJC_CLANG_ONLY(__attribute__((noescape)))
#define CF_BRIDGED_TYPE(Class) OXOBJC_CLANG_ONLY(__attribute__((objc_bridge(Class))))
#define CF_BRIDGED_MUTABLE_TYPE(Class) OXOBJC_CLANG_ONLY(__attribute__((objc_bridge_mutable(Class))))
#define CF_FORMAT_FUNCTION(format_, first) OXOBJC_CLANG_ONLY(__attribute__((format(CFString, format_, first))))
#define CF_FORMAT_ARGUMENT(index) __attribute__((format_arg(index)))
#define CF_ASSUME_NONNULL_BEGIN OXOBJC_CLANG_ONLY(_Pragma("clang assume_nonnull begin"))
#define CF_ASSUME_NONNULL_END OXOBJC_CLANG_ONLY(_Pragma("clang assume_nonnull end"))

/* Between these, ARC trusts that only a function with Create or Copy in its name gives ownership. */
#define CF_IMPLICIT_BRIDGING_ENABLED OXOBJC_CLANG_ONLY(_Pragma("clang arc_cf_code_audited begin"))
#define CF_IMPLICIT_BRIDGING_DISABLED OXOBJC_CLANG_ONLY(_Pragma("clang arc_cf_code_audited end"))

#ifndef TRUE
#  define TRUE 1
#endif
#ifndef FALSE
#  define FALSE 0
#endif

CF_EXTERN_C_BEGIN

typedef signed long CFIndex;
typedef unsigned long CFTypeID, CFOptionFlags, CFHashCode;

typedef const CF_BRIDGED_TYPE(id) void *CFTypeRef;
typedef CF_BRIDGED_TYPE(id) CFTypeRef CFPropertyListRef;
typedef const struct CF_BRIDGED_TYPE(id) __CFAllocator *CFAllocatorRef;
typedef const struct CF_BRIDGED_TYPE(NSNull) __CFNull *CFNullRef;
typedef const struct CF_BRIDGED_TYPE(NSString) __CFString *CFStringRef;
typedef struct CF_BRIDGED_MUTABLE_TYPE(NSMutableString) __CFString *CFMutableStringRef;

typedef CF_ENUM(CFIndex, CFComparisonResult) { kCFCompareLessThan = -1, kCFCompareEqualTo, kCFCompareGreaterThan };
typedef CFComparisonResult (*CFComparatorFunction)(const void *first, const void *second, void *context);

CF_ENUM(CFIndex) { kCFNotFound = -1 };

typedef struct {
    CFIndex location, length;
} CFRange;

CF_INLINE CFRange CFRangeMake(CFIndex location, CFIndex length) {
    CFRange range = {location, length};
    return range;
}

/** That of macOS 10.15, which <Availability.h> also gives. Code compares it with those of older releases. */
CF_EXPORT double kCFCoreFoundationVersionNumber;
#define kCFCoreFoundationVersionNumber10_5 476.00
#define kCFCoreFoundationVersionNumber10_6 550.00
#define kCFCoreFoundationVersionNumber10_7 635.00
#define kCFCoreFoundationVersionNumber10_8 744.00
#define kCFCoreFoundationVersionNumber10_9 855.11
#define kCFCoreFoundationVersionNumber10_10 1151.16
#define kCFCoreFoundationVersionNumber10_11 1253.00

/** There is no garbage collector, so this changes nothing, as on a Mac. */
CF_INLINE CFTypeRef CFMakeCollectable(CFTypeRef object) { return object; }

/* These three stop the program if they are given NULL. */
CF_EXPORT CFTypeRef CFRetain(CFTypeRef object);
CF_EXPORT void CFRelease(CFTypeRef object);
CF_EXPORT CFTypeRef CFAutorelease(CFTypeRef CF_RELEASES_ARGUMENT object);

#ifdef __OBJC__
#  if __has_feature(objc_arc)
CF_INLINE CF_RETURNS_RETAINED CFTypeRef CFBridgingRetain(id object) { return (__bridge_retained CFTypeRef)object; }
CF_INLINE id CFBridgingRelease(CFTypeRef CF_CONSUMED object) { return (__bridge_transfer id)object; }
#  else
CF_INLINE CF_RETURNS_RETAINED CFTypeRef CFBridgingRetain(id object) { return object ? CFRetain(object) : NULL; }
CF_INLINE id CFBridgingRelease(CFTypeRef CF_CONSUMED object) { return (id)(object ? CFAutorelease(object) : NULL); }
#  endif
#endif

CF_IMPLICIT_BRIDGING_ENABLED

CF_EXPORT CFIndex CFGetRetainCount(CFTypeRef object);
CF_EXPORT Boolean CFEqual(CFTypeRef first, CFTypeRef second);
CF_EXPORT CFHashCode CFHash(CFTypeRef object);
CF_EXPORT CFStringRef CFCopyDescription(CFTypeRef object);
/** Prints the description on standard error. */
CF_EXPORT void CFShow(CFTypeRef object);
CF_EXPORT CFTypeID CFGetTypeID(CFTypeRef object);
CF_EXPORT CFStringRef CFCopyTypeIDDescription(CFTypeID type);

CF_EXPORT CFTypeID CFNullGetTypeID(void);
CF_EXPORT const CFNullRef kCFNull;

/* An allocator serves buffers and callbacks. Objects themselves always come from the runtime. */
CF_EXPORT const CFAllocatorRef kCFAllocatorDefault, kCFAllocatorSystemDefault, kCFAllocatorMalloc,
    kCFAllocatorMallocZone, kCFAllocatorNull;

typedef const void *(*CFAllocatorRetainCallBack)(const void *info);
typedef void (*CFAllocatorReleaseCallBack)(const void *info);
typedef CFStringRef (*CFAllocatorCopyDescriptionCallBack)(const void *info);
typedef void *(*CFAllocatorAllocateCallBack)(CFIndex size, CFOptionFlags hint, void *info);
typedef void *(*CFAllocatorReallocateCallBack)(void *memory, CFIndex size, CFOptionFlags hint, void *info);
typedef void (*CFAllocatorDeallocateCallBack)(void *memory, void *info);
typedef CFIndex (*CFAllocatorPreferredSizeCallBack)(CFIndex size, CFOptionFlags hint, void *info);

typedef struct {
    CFIndex version;
    void *info;
    CFAllocatorRetainCallBack retain;
    CFAllocatorReleaseCallBack release;
    CFAllocatorCopyDescriptionCallBack copyDescription;
    CFAllocatorAllocateCallBack allocate;
    CFAllocatorReallocateCallBack reallocate;
    CFAllocatorDeallocateCallBack deallocate;
    CFAllocatorPreferredSizeCallBack preferredSize;
} CFAllocatorContext;

CF_EXPORT CFTypeID CFAllocatorGetTypeID(void);
CF_EXPORT CFAllocatorRef CFAllocatorGetDefault(void);
CF_EXPORT CFAllocatorRef CFGetAllocator(CFTypeRef object);
CF_EXPORT CFAllocatorRef CFAllocatorCreate(CFAllocatorRef allocator, CFAllocatorContext *context);
CF_EXPORT void CFAllocatorGetContext(CFAllocatorRef allocator, CFAllocatorContext *context);
CF_EXPORT void *CFAllocatorAllocate(CFAllocatorRef allocator, CFIndex size, CFOptionFlags hint);
CF_EXPORT void *CFAllocatorReallocate(CFAllocatorRef allocator, void *memory, CFIndex size, CFOptionFlags hint);
CF_EXPORT void CFAllocatorDeallocate(CFAllocatorRef allocator, void *memory);
CF_EXPORT CFIndex CFAllocatorGetPreferredSizeForSize(CFAllocatorRef allocator, CFIndex size, CFOptionFlags hint);

CF_IMPLICIT_BRIDGING_DISABLED
CF_EXTERN_C_END

#endif
