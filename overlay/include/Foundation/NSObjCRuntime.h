/* GNUstep's header, with the rest of the Mac's annotations. */
#ifndef OXOBJC_FOUNDATION_NSOBJCRUNTIME_H
#define OXOBJC_FOUNDATION_NSOBJCRUNTIME_H
#pragma GCC system_header

#include_next <Foundation/NSObjCRuntime.h>

#ifdef __cplusplus
#  define FOUNDATION_EXTERN extern "C"
#else
#  define FOUNDATION_EXTERN extern
#endif
/* GNUstep's would give a function C++ linkage. */
#ifndef GNUSTEP
#  undef FOUNDATION_EXPORT
#  define FOUNDATION_EXPORT FOUNDATION_EXTERN
#endif
#define FOUNDATION_IMPORT FOUNDATION_EXTERN
#define FOUNDATION_STATIC_INLINE static __inline__
#ifndef NS_INLINE
#  define NS_INLINE static __inline__
#endif

/* GNUstep's is empty. */
#undef NS_UNAVAILABLE
#define NS_UNAVAILABLE UNAVAILABLE_ATTRIBUTE
#ifndef NS_NOESCAPE
#  define NS_NOESCAPE __attribute__((noescape))
#endif
#define NS_REQUIRES_SUPER __attribute__((objc_requires_super))
#define NS_REQUIRES_PROPERTY_DEFINITIONS __attribute__((objc_requires_property_definitions))
#define NS_PROTOCOL_REQUIRES_EXPLICIT_IMPLEMENTATION \
    __attribute__((objc_protocol_requires_explicit_implementation))
#define NS_RETURNS_INNER_POINTER __attribute__((objc_returns_inner_pointer))
#define NS_RELEASES_ARGUMENT __attribute__((ns_consumed))
#define NS_REPLACES_RECEIVER __attribute__((ns_consumes_self)) NS_RETURNS_RETAINED
#define NS_VALID_UNTIL_END_OF_SCOPE __attribute__((objc_precise_lifetime))
#define NS_AUTOMATED_REFCOUNT_WEAK_UNAVAILABLE __attribute__((objc_arc_weak_reference_unavailable))
#define NS_NO_TAIL_CALL __attribute__((not_tail_called))
#define NS_WARN_UNUSED_RESULT __attribute__((warn_unused_result))
#define NS_NONATOMIC_IOSONLY atomic
#define NS_NONATOMIC_IPHONEONLY atomic

#define NS_HEADER_AUDIT_BEGIN(...) NS_ASSUME_NONNULL_BEGIN
#define NS_HEADER_AUDIT_END(...) NS_ASSUME_NONNULL_END

#define NS_CLOSED_ENUM NS_ENUM
/** `NS_ERROR_ENUM(domain, Name)` or `NS_ERROR_ENUM(domain)`. */
#define NS_ERROR_ENUM(domain, ...) NS_ENUM(NSInteger, ##__VA_ARGS__)

/* glibc's evaluate an argument twice. */
#ifndef GNUSTEP
#  undef MIN
#  undef MAX
#  define MIN(a, b) OXOBJC_CHOOSE(a, b, <, __COUNTER__)
#  define MAX(a, b) OXOBJC_CHOOSE(a, b, >, __COUNTER__)
#  define OXOBJC_CHOOSE(a, b, beats, n) OXOBJC_CHOOSE_AS(a, b, beats, n)
#  define OXOBJC_CHOOSE_AS(a, b, beats, n) \
      __extension__({ __typeof__(a) _a##n = (a); __typeof__(b) _b##n = (b); _a##n beats _b##n ? _a##n : _b##n; })
#endif

/*
 * Base bounds a dictionary's keys by id<NSCopying>, so that `[keys[0] length]` would not compile.
 * This drops that bound, and leaves the parameters of every other class as they are.
 */
#if defined(OXOBJC_ABI_APPLE) && defined(__OBJC__)
#  undef GS_GENERIC_CLASS
#  define GS_GENERIC_CLASS(class, first, ...) \
      class<OXOBJC_PARAMETER(OXOBJC_KEY_##class##_##first, (first), ), ##__VA_ARGS__>
#  define OXOBJC_KEY_NSDictionary___covariant , (__covariant KeyT),
#  define OXOBJC_KEY_NSDictionary_KeyT , (KeyT),
#  define OXOBJC_KEY_NSMutableDictionary_KeyT , (KeyT),
#  define OXOBJC_PARAMETER(...) OXOBJC_PARAMETER_SECOND(__VA_ARGS__)
#  define OXOBJC_PARAMETER_SECOND(first, second, ...) OXOBJC_PARAMETER_BARE second
#  define OXOBJC_PARAMETER_BARE(...) __VA_ARGS__
#endif

/* These speak to Swift. */
#define NS_SWIFT_NAME(...)
#define NS_SWIFT_UNAVAILABLE(...)
#define NS_SWIFT_UNAVAILABLE_FROM_ASYNC(...)
#define NS_SWIFT_ASYNC(...)
#define NS_SWIFT_ASYNC_NAME(...)
#define NS_SWIFT_ASYNC_THROWS_ON_TRUE(...)
#define NS_SWIFT_ASYNC_THROWS_ON_FALSE(...)
#define NS_REFINED_FOR_SWIFT_ASYNC(...)
#define NS_REFINED_FOR_SWIFT
#define NS_SWIFT_ASYNC_NOTHROW
#define NS_SWIFT_DISABLE_ASYNC
#define NS_SWIFT_BRIDGED_TYPEDEF
#define NS_SWIFT_SENDABLE
#define NS_SWIFT_NONSENDABLE
#define NS_SWIFT_SENDING
#define NS_SWIFT_NONISOLATED
#define NS_SWIFT_MAIN_ACTOR
#define NS_SWIFT_UI_ACTOR
#define NS_STRING_ENUM
#define NS_EXTENSIBLE_STRING_ENUM
#define NS_TYPED_ENUM
#define NS_TYPED_EXTENSIBLE_ENUM
#ifndef NS_SWIFT_NOTHROW
#  define NS_SWIFT_NOTHROW
#endif

/* These speak of Apple's releases, as do others that GNUstep defines. */
#define NS_AVAILABLE_IOS(...)
#define NS_AVAILABLE_IPHONE(...)
#define NS_DEPRECATED_IOS(...)
#define NS_DEPRECATED_IPHONE(...)
#define NS_DEPRECATED_WITH_REPLACEMENT_MAC(...)
#define NS_CLASS_AVAILABLE_IOS(...)
#define NS_CLASS_DEPRECATED_IOS(...)
#define NS_ENUM_AVAILABLE_IOS(...)
#define NS_ENUM_DEPRECATED_IOS(...)
#define NS_EXTENSION_UNAVAILABLE(...)
#define NS_EXTENSION_UNAVAILABLE_MAC(...)
#define NS_EXTENSION_UNAVAILABLE_IOS(...)

#endif
