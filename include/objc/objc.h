/* The basic types of Objective-C. */
#ifndef OXOBJC_OBJC_H
#define OXOBJC_OBJC_H

#include <stddef.h>
#include <stdint.h>

#include "objc-api.h"

#ifdef OXOBJC_ABI_APPLE
#  include <stdbool.h>
#  include <stdlib.h>
#endif

/** A class or a metaclass. */
typedef struct objc_class *Class;

/** Any object. Read its class with object_getClass. */
typedef struct objc_object {
#ifdef OXOBJC_ABI_GCC
    __unsafe_unretained Class class_pointer;
#else
    __unsafe_unretained Class isa;
#endif
} *id;

/** A method's name. It is not a C string: use sel_getName. */
#ifdef __clang__
typedef struct objc_selector *SEL;
#else
typedef const struct objc_selector *SEL;
#endif

/** A method's code. Cast it to the method's own type before calling it. */
#if OBJC_OLD_DISPATCH_PROTOTYPES
typedef id (*IMP)(id, SEL, ...);
#else
typedef void (*IMP)(void);
#endif

#ifdef __OBJC__
@class Protocol;
#else
typedef struct objc_object Protocol;
#endif

/** An object's address, where ARC should not see it. */
typedef const void *objc_objectptr_t;

OXOBJC_BEGIN_ABI_NAMES
/** A region to allocate in. There are no zones, so one is ignored wherever it is taken. */
typedef struct _malloc_zone_t *objc_zone_t;
OXOBJC_END_ABI_NAMES

/** One byte in every ABI; its type decides how it is encoded in method signatures. */
#ifndef OXOBJC_ABI_APPLE
typedef unsigned char BOOL;
#elif defined(__OBJC_BOOL_IS_BOOL) && __OBJC_BOOL_IS_BOOL
typedef bool BOOL;
#  define OBJC_BOOL_IS_BOOL 1
#else
typedef signed char BOOL;
/* Not a macro: code written for older SDKs asks with #ifdef, and newer code with #if. */
enum { OBJC_BOOL_IS_BOOL = 0 };
#  define OBJC_BOOL_IS_CHAR 1
#endif
#define OBJC_BOOL_DEFINED

/* The keywords are what make @YES and @NO literals. */
#ifndef YES
#  if defined(__clang__) && defined(__OBJC__)
#    define YES __objc_yes
#    define NO __objc_no
#  else
#    define YES ((BOOL)1)
#    define NO ((BOOL)0)
#  endif
#endif

/* Code for a Mac also passes nil as a class, a block or a C pointer. */
#ifndef nil
#  if defined(OXOBJC_ABI_GCC) && !OXOBJC_HAS_FEATURE(objc_nonfragile_abi)
#    define nil ((id)0)
#  elif OXOBJC_HAS_FEATURE(cxx_nullptr)
#    define nil nullptr
#  else
#    define nil NULL
#  endif
#endif

#ifndef Nil
#  ifdef OXOBJC_ABI_GCC
#    define Nil ((Class)0)
#  else
#    define Nil nil
#  endif
#endif

/** The selector's name, which lives as long as the process. */
OBJC_EXPORT const char *sel_getName(SEL selector);

/** The selector called `name`, made if need be. The name is copied. */
OBJC_EXPORT SEL sel_registerName(const char *name);

/** The same as sel_registerName. */
OBJC_EXPORT SEL sel_getUid(const char *name);

/** Whether `selector` is one that the runtime knows. */
OBJC_EXPORT BOOL sel_isMapped(SEL selector);

/** The name of the object's class. */
OBJC_EXPORT const char *object_getClassName(id object);

/** The extra bytes that were asked for when the object or class was made. */
OBJC_EXPORT void *object_getIndexedIvars(id object);

#endif
