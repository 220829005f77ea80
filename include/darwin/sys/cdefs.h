/* glibc's header, with the attributes that every file on a Mac has. */
#pragma GCC system_header
#include_next <sys/cdefs.h>

/* glibc's own header comes back here, by way of <features.h>, before it has defined anything. */
#if !defined(OXOBJC_SYS_CDEFS_H) && defined(__THROW)
#define OXOBJC_SYS_CDEFS_H

#ifndef __unused
#  define __unused __attribute__((__unused__))
#endif
#ifndef __used
#  define __used __attribute__((__used__))
#endif
#ifndef __deprecated
#  define __deprecated __attribute__((__deprecated__))
#endif
#define __deprecated_msg(message) __attribute__((__deprecated__(message)))
#define __deprecated_enum_msg(message) __deprecated_msg(message)
#define __unavailable __attribute__((__unavailable__))
#define __swift_unavailable(message)

#define __dead2 __attribute__((__noreturn__))
#define __pure2 __attribute__((__const__))
#define __cold __attribute__((__cold__))
#define __abortlike __dead2 __cold
#define __result_use_check __attribute__((__warn_unused_result__))
#define __disable_tail_calls __attribute__((__disable_tail_calls__))
#define __not_tail_called __attribute__((__not_tail_called__))
#define __header_inline static __inline__
#define __header_always_inline __header_inline __attribute__((__always_inline__))

#define __printflike(format, first) __attribute__((__format__(__printf__, format, first)))
#define __printf0like(format, first) __printflike(format, first)
#define __scanflike(format, first) __attribute__((__format__(__scanf__, format, first)))
#define __offsetof(type, member) __builtin_offsetof(type, member)

#ifdef __clang__
#  define __nullable _Nullable
#  define __null_unspecified _Null_unspecified

/*
 * `__nonnull` is a qualifier on a Mac, and in glibc an attribute, as in `__nonnull ((1, 2))`. Only
 * the attribute is followed by two parentheses: `id __nonnull (^block)(void)` has one.
 */
#  undef __nonnull
#  define __nonnull _Nonnull
#  define _Nonnull(...) \
      OXOBJC_NONNULL_CHOOSE(OXOBJC_NONNULL_PROBE __VA_ARGS__, OXOBJC_NONNULL_QUALIFIER)(__VA_ARGS__)
#  define OXOBJC_NONNULL_PROBE(...) , OXOBJC_NONNULL_ATTRIBUTE
#  define OXOBJC_NONNULL_CHOOSE(...) OXOBJC_NONNULL_SECOND(__VA_ARGS__, )
#  define OXOBJC_NONNULL_SECOND(first, second, ...) second
#  define OXOBJC_NONNULL_ATTRIBUTE(positions) __attribute__((__nonnull__ positions))
#  define OXOBJC_NONNULL_QUALIFIER(...) _Nonnull (__VA_ARGS__)
#endif

#endif
