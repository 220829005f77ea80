/* Which ABI this file is being compiled for, and the attributes that the other headers use. */
#ifndef OXOBJC_OBJC_API_H
#define OXOBJC_OBJC_API_H

/* These bracket names that an ABI dictates and C reserves, which -Weverything would report. */
#ifdef __clang__
#  define OXOBJC_BEGIN_ABI_NAMES \
      _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wreserved-identifier\"")
#  define OXOBJC_END_ABI_NAMES _Pragma("clang diagnostic pop")
#else
#  define OXOBJC_BEGIN_ABI_NAMES
#  define OXOBJC_END_ABI_NAMES
#endif

OXOBJC_BEGIN_ABI_NAMES

/** Defined wherever oxobjc's headers are in use. */
#define __OXOBJC__ 1

/*
 * Exactly one of OXOBJC_ABI_APPLE, OXOBJC_ABI_GCC and OXOBJC_ABI_GNUSTEP is defined below.
 * Objective-C files get the one they are compiled for. C and C++ files cannot tell, and get their
 * compiler's default unless the command line defines one. It matters in C++, where the type behind
 * BOOL is part of a function's symbol.
 */
#if !defined(OXOBJC_ABI_APPLE) && !defined(OXOBJC_ABI_GCC) && !defined(OXOBJC_ABI_GNUSTEP)
#  if defined(__NEXT_RUNTIME__)
#    define OXOBJC_ABI_APPLE 1
#  elif defined(__OBJC_GNUSTEP_RUNTIME_ABI__) || (defined(__clang__) && !defined(__OBJC__))
#    define OXOBJC_ABI_GNUSTEP 1
#  else
#    define OXOBJC_ABI_GCC 1
#  endif
#endif

/*
 * Turns a link that would silently lose this file's classes into an error: one without -lobjc, or
 * with lld's --gc-sections but not -z nostart-stop-gc. The linker resolves it; it is never read.
 */
#if defined(__NEXT_RUNTIME__) && defined(__OBJC__) && defined(__ELF__)
__asm__(".pushsection .rodata.__oxobjc_link_request, \"aR\", %progbits\n"
        ".balign 4\n"
        ".hidden __oxobjc_link_with_lobjc\n"
        ".long __oxobjc_link_with_lobjc - .\n"
        ".popsection");
#endif

/* Keeps ARC code for gnustep-1.x from reading an ivar of GNUstep's at offset 0. `make` writes it. */
#if defined(__OBJC_GNUSTEP_RUNTIME_ABI__) && defined(__ELF__)
#  if __OBJC_GNUSTEP_RUNTIME_ABI__ < 20 && __has_feature(objc_arc) && __has_include(<objc/base-ivars.h>)
#    include <objc/base-ivars.h>
#  endif
#endif

/* The macros by which existing code recognizes the runtime that oxobjc stands in for. */
#if defined(OXOBJC_ABI_GCC) && !defined(__GNU_LIBOBJC__)
#  define __GNU_LIBOBJC__ 20110608
#endif
#if defined(OXOBJC_ABI_GNUSTEP) && !defined(__GNUSTEP_RUNTIME__)
#  define __GNUSTEP_RUNTIME__ 1
#endif

/** The generation of the interface. 2 has opaque classes and the class_ and method_ functions. */
#ifndef OBJC_API_VERSION
#  define OBJC_API_VERSION 2
#endif

/** There is no garbage collector. */
#ifndef OBJC_NO_GC
#  define OBJC_NO_GC 1
#endif

/** 1 types IMP and objc_msgSend as variadic; 0 makes callers cast them to the method's type. */
#ifndef OBJC_OLD_DISPATCH_PROTOTYPES
#  ifdef OXOBJC_ABI_APPLE
#    define OBJC_OLD_DISPATCH_PROTOTYPES 0
#  else
#    define OBJC_OLD_DISPATCH_PROTOTYPES 1
#  endif
#endif

#ifdef __clang__
#  define OXOBJC_HAS_FEATURE(name) __has_feature(name)
#else
#  define OXOBJC_HAS_FEATURE(name) 0
#endif

#ifndef OBJC_EXTERN
#  ifdef __cplusplus
#    define OBJC_EXTERN extern "C"
#  else
#    define OBJC_EXTERN extern
#  endif
#endif

#ifndef OBJC_VISIBLE
#  define OBJC_VISIBLE __attribute__((visibility("default")))
#endif

#ifndef OBJC_EXPORT
#  define OBJC_EXPORT OBJC_EXTERN OBJC_VISIBLE
#endif

#ifndef OBJC_NORETURN
#  define OBJC_NORETURN __attribute__((noreturn))
#endif

/** Marks a class that has no superclass on purpose. */
#ifndef OBJC_ROOT_CLASS
#  if defined(__clang__) || __GNUC__ >= 11
#    define OBJC_ROOT_CLASS __attribute__((objc_root_class))
#  else
#    define OBJC_ROOT_CLASS
#  endif
#endif

/** Marks a function whose caller owns the object returned. */
#ifndef OBJC_RETURNS_RETAINED
#  if defined(__clang__) && defined(__OBJC__)
#    define OBJC_RETURNS_RETAINED __attribute__((ns_returns_retained))
#  else
#    define OBJC_RETURNS_RETAINED
#  endif
#endif

/** Marks what would upset ARC's counting. GNUstep's code expects to be allowed it all the same. */
#ifndef OBJC_ARC_UNAVAILABLE
#  if OXOBJC_HAS_FEATURE(objc_arc) && defined(OXOBJC_ABI_APPLE)
#    define OBJC_ARC_UNAVAILABLE __attribute__((unavailable("ARC manages this; use -fno-objc-arc")))
#  else
#    define OBJC_ARC_UNAVAILABLE
#  endif
#endif

/* Lets a declaration shared with ARC code compile where the compiler has no ownership qualifiers. */
#ifndef __unsafe_unretained
#  define __unsafe_unretained
#endif
#if defined(OXOBJC_ABI_APPLE) && !defined(__OBJC__)
#  define __strong
#  define __autoreleasing
#endif

/* The GNU runtimes' code gives some of the same names other meanings. */
#ifdef OXOBJC_ABI_APPLE
#  include "objc-annotations.h"
#endif

OXOBJC_END_ABI_NAMES

#endif
