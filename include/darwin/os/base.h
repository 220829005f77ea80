/* The attributes that the headers in os/ are written with, which libraries borrow. */
#ifndef OXOBJC_OS_BASE_H
#define OXOBJC_OS_BASE_H
#pragma GCC system_header

#include <sys/cdefs.h>

#define OS_EXPORT extern __attribute__((__visibility__("default")))
#define OS_INLINE static __inline__
#define OS_ALWAYS_INLINE __attribute__((__always_inline__))
#define OS_NOINLINE __attribute__((__noinline__))
#define OS_NORETURN __attribute__((__noreturn__))
#define OS_NOTHROW __attribute__((__nothrow__))
#define OS_NONNULL_ALL __attribute__((__nonnull__))
#define OS_PURE __attribute__((__pure__))
#define OS_CONST __attribute__((__const__))
#define OS_COLD __attribute__((__cold__))
#define OS_USED __attribute__((__used__))
#define OS_UNUSED __attribute__((__unused__))
#define OS_WEAK __attribute__((__weak__))
#define OS_MALLOC __attribute__((__malloc__))
#define OS_SENTINEL __attribute__((__sentinel__))
#define OS_WARN_RESULT __attribute__((__warn_unused_result__))
#define OS_NOESCAPE __attribute__((__noescape__))
#define OS_OVERLOADABLE __attribute__((__overloadable__))
#define OS_NOT_TAIL_CALLED __attribute__((__not_tail_called__))
#define OS_FALLTHROUGH __attribute__((__fallthrough__))
#define OS_ALIGNED(bytes) __attribute__((__aligned__(bytes)))
#define OS_FORMAT_PRINTF(format, first) __printflike(format, first)
#define OS_EXPECT(value, likely) __builtin_expect((value), (likely))

#define OS_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define OS_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")

#define OS_SWIFT_NAME(name)
#define OS_SWIFT_UNAVAILABLE(message)
#define OS_REFINED_FOR_SWIFT

#define OS_ENUM(name, type, ...) typedef enum : type { __VA_ARGS__ } name##_t
#define OS_CLOSED_ENUM OS_ENUM
#define OS_OPTIONS(name, type, ...) enum : type { __VA_ARGS__ }; typedef type name##_t

#endif
