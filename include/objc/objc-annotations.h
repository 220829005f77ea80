/*
 * The part of <objc/objc-api.h> that code written for objc4 puts on its own declarations.
 * Each gives way to a definition that the program has made already.
 */
#ifndef OXOBJC_OBJC_ANNOTATIONS_H
#define OXOBJC_OBJC_ANNOTATIONS_H

/* clang's words, for the C files that gcc compiles. */
#ifndef __clang__
#  ifndef __has_feature
#    define __has_feature(name) 0
#  endif
#  ifndef __has_extension
#    define __has_extension(name) 0
#  endif
#  ifndef _Nullable
#    define _Nullable
#  endif
#  ifndef _Nonnull
#    define _Nonnull
#  endif
#  ifndef _Null_unspecified
#    define _Null_unspecified
#  endif
#endif

#ifndef OBJC_IMPORT
#  define OBJC_IMPORT extern
#endif
#ifndef OBJC_INLINE
#  define OBJC_INLINE __inline__
#endif
#ifndef OBJC_COLD
#  define OBJC_COLD __attribute__((cold))
#endif
#ifndef OBJC_DEPRECATED
#  define OBJC_DEPRECATED(reason) __attribute__((deprecated(reason)))
#endif

#if __has_attribute(unavailable) && !defined(OBJC_UNAVAILABLE)
#  define OBJC_UNAVAILABLE(reason) __attribute__((unavailable(reason)))
#elif !defined(OBJC_UNAVAILABLE)
#  define OBJC_UNAVAILABLE(reason) __attribute__((error(reason)))
#endif

#if __has_attribute(noescape) && !defined(OBJC_NOESCAPE)
#  define OBJC_NOESCAPE __attribute__((noescape))
#elif !defined(OBJC_NOESCAPE)
#  define OBJC_NOESCAPE
#endif

#if __has_attribute(not_tail_called) && !defined(OBJC_NOT_TAIL_CALLED)
#  define OBJC_NOT_TAIL_CALLED __attribute__((not_tail_called))
#elif !defined(OBJC_NOT_TAIL_CALLED)
#  define OBJC_NOT_TAIL_CALLED
#endif

/* Each follows `typedef` and comes before a list of constants. The new type has the size of `type`. */
#if defined(__clang__) && (defined(__OBJC__) || defined(__cplusplus)) && !defined(OBJC_ENUM)
#  define OBJC_ENUM(type, name) enum name : type name; enum name : type
#elif !defined(OBJC_ENUM)
#  define OBJC_ENUM(type, name) type name; enum
#endif
#ifndef OBJC_OPTIONS
#  define OBJC_OPTIONS(type, name) type name; enum
#endif

/* These speak of Darwin's releases, its Swift importer and its collector, so they say nothing here. */
#ifndef OBJC_AVAILABLE
#  define OBJC_AVAILABLE(macos, ios, tvos, watchos, bridgeos)
#endif
#ifndef OBJC_OSX_AVAILABLE_OTHERS_UNAVAILABLE
#  define OBJC_OSX_AVAILABLE_OTHERS_UNAVAILABLE(version)
#endif
#ifndef OBJC_OSX_DEPRECATED_OTHERS_UNAVAILABLE
#  define OBJC_OSX_DEPRECATED_OTHERS_UNAVAILABLE(start, end, message)
#endif
#ifndef OBJC_SWIFT_UNAVAILABLE
#  define OBJC_SWIFT_UNAVAILABLE(reason)
#endif
#ifndef OBJC_REFINED_FOR_SWIFT
#  define OBJC_REFINED_FOR_SWIFT
#endif
#ifndef OBJC_ARM64_UNAVAILABLE
#  define OBJC_ARM64_UNAVAILABLE
#endif
#ifndef OBJC_GC_UNAVAILABLE
#  define OBJC_GC_UNAVAILABLE
#endif
#ifndef OBJC_ISA_AVAILABILITY
#  define OBJC_ISA_AVAILABILITY
#endif

#endif
