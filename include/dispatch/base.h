/* The attributes and the function types that dispatch's other headers use. */
#ifndef OXOBJC_DISPATCH_BASE_H
#define OXOBJC_DISPATCH_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#ifdef __cplusplus
#  define DISPATCH_EXTERN extern "C"
#else
#  define DISPATCH_EXTERN extern
#endif
#ifndef DISPATCH_EXPORT
#  define DISPATCH_EXPORT DISPATCH_EXTERN __attribute__((__visibility__("default")))
#endif

#define DISPATCH_INLINE static __inline__
#define DISPATCH_ALWAYS_INLINE __attribute__((__always_inline__))
#define DISPATCH_NOINLINE __attribute__((__noinline__))
#define DISPATCH_NORETURN __attribute__((__noreturn__))
#define DISPATCH_NOTHROW __attribute__((__nothrow__))
#define DISPATCH_MALLOC __attribute__((__malloc__))
#define DISPATCH_PURE __attribute__((__pure__))
#define DISPATCH_CONST __attribute__((__const__))
#define DISPATCH_COLD __attribute__((__cold__))
#define DISPATCH_SENTINEL __attribute__((__sentinel__))
#define DISPATCH_WARN_RESULT __attribute__((__warn_unused_result__))
#define DISPATCH_UNAVAILABLE __attribute__((__unavailable__))
#define DISPATCH_UNAVAILABLE_MSG(message) __attribute__((__unavailable__(message)))
#define DISPATCH_NONNULL_ALL __attribute__((__nonnull__))
#define DISPATCH_NONNULL1 __attribute__((__nonnull__(1)))
#define DISPATCH_NONNULL2 __attribute__((__nonnull__(2)))
#define DISPATCH_NONNULL3 __attribute__((__nonnull__(3)))
#define DISPATCH_NONNULL4 __attribute__((__nonnull__(4)))
#define DISPATCH_NONNULL5 __attribute__((__nonnull__(5)))
#define DISPATCH_NONNULL6 __attribute__((__nonnull__(6)))
#define DISPATCH_NONNULL7 __attribute__((__nonnull__(7)))

#define DISPATCH_EXPECT(value, likely) __builtin_expect((value), (likely))
#define DISPATCH_COMPILER_CAN_ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())
#define dispatch_compiler_barrier() __asm__ __volatile__("" ::: "memory")

/* There is no Swift to import them. */
#define DISPATCH_SWIFT_NAME(name)
#define DISPATCH_SWIFT_UNAVAILABLE(message)
#define DISPATCH_SWIFT3_UNAVAILABLE(message)
#define DISPATCH_REFINED_FOR_SWIFT

#ifdef __clang__
#  define DISPATCH_NOESCAPE __attribute__((__noescape__))
#  define DISPATCH_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#  define DISPATCH_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")
#  define DISPATCH_ENUM(name, type, ...) typedef enum : type { __VA_ARGS__ } name##_t
#  define DISPATCH_OPTIONS(name, type, ...) \
      typedef enum __attribute__((__flag_enum__)) : type { __VA_ARGS__ } name##_t
#else
#  define DISPATCH_NOESCAPE
#  define DISPATCH_ASSUME_NONNULL_BEGIN
#  define DISPATCH_ASSUME_NONNULL_END
#  define DISPATCH_ENUM(name, type, ...) enum { __VA_ARGS__ }; typedef type name##_t
#  define DISPATCH_OPTIONS DISPATCH_ENUM
#  ifndef _Nullable
#    define _Nullable
#  endif
#  ifndef _Nonnull
#    define _Nonnull
#  endif
#endif

/** Marks a function whose caller owns the block returned. */
#if defined(__OBJC__) && defined(__clang__)
#  define DISPATCH_RETURNS_RETAINED_BLOCK __attribute__((__ns_returns_retained__))
#else
#  define DISPATCH_RETURNS_RETAINED_BLOCK
#endif

/** Work for a function whose name ends in _f, which calls it with the context that it was given. */
typedef void (*dispatch_function_t)(void *_Nullable);

#ifdef __BLOCKS__
/** Work. A function that runs it later keeps a copy. */
typedef void (^dispatch_block_t)(void);
#endif

#endif
