/* Declaring C types that Objective-C code sees as objects. */
#ifndef OXOBJC_OS_OBJECT_H
#define OXOBJC_OS_OBJECT_H

#ifndef OS_OBJECT_HAVE_OBJC_SUPPORT
#  if defined(__OBJC__) && defined(__clang__)
#    define OS_OBJECT_HAVE_OBJC_SUPPORT 1
#  else
#    define OS_OBJECT_HAVE_OBJC_SUPPORT 0
#  endif
#endif

/** 1 where the types are objects. -DOS_OBJECT_USE_OBJC=0 makes them C pointers, which ARC ignores. */
#if !OS_OBJECT_HAVE_OBJC_SUPPORT
#  undef OS_OBJECT_USE_OBJC
#  define OS_OBJECT_USE_OBJC 0
#elif !defined(OS_OBJECT_USE_OBJC)
#  define OS_OBJECT_USE_OBJC 1
#endif

#define OS_OBJECT_SWIFT3 0

#if OS_OBJECT_USE_OBJC

/* Either Foundation or <objc/NSObject.h> may define it, so neither is imported. */
@class NSObject;

#  define OS_OBJECT_CLASS(name) OS_##name
#  define OS_OBJECT_DECL_PROTOCOL(name, ...) @protocol OS_OBJECT_CLASS(name) __VA_ARGS__ @end
#  define OS_OBJECT_DECL_IMPL(name, adhere, ...) \
      OS_OBJECT_DECL_PROTOCOL(name, __VA_ARGS__) \
      typedef adhere<OS_OBJECT_CLASS(name)> *__attribute__((objc_independent_class)) name##_t

/** Declares the type `name_t`. */
#  define OS_OBJECT_DECL(name, ...) OS_OBJECT_DECL_IMPL(name, NSObject, )
#  define OS_OBJECT_DECL_CLASS(name) OS_OBJECT_DECL(name)
/** Declares the type `name_t`, which may be passed as a `super_t`. */
#  define OS_OBJECT_DECL_SUBCLASS(name, super) \
      OS_OBJECT_DECL_IMPL(name, NSObject, <OS_OBJECT_CLASS(super)>)

#  define OS_OBJECT_RETURNS_RETAINED __attribute__((ns_returns_retained))
#  define OS_OBJECT_RETURNS_NOT_RETAINED __attribute__((ns_returns_not_retained))
#  define OS_OBJECT_CONSUMED __attribute__((ns_consumed))
#  if __has_feature(objc_arc)
#    define OS_OBJECT_BRIDGE __bridge
#    define OS_OBJECT_USE_OBJC_RETAIN_RELEASE 1
#  endif

#else

#  define OS_OBJECT_DECL_CLASS(name) typedef struct name##_s *name##_t
#  define OS_OBJECT_RETURNS_RETAINED
#  define OS_OBJECT_RETURNS_NOT_RETAINED
#  define OS_OBJECT_CONSUMED

#endif

/* OS_OBJECT_USE_OBJC_RETAIN_RELEASE is 1 where ARC counts the references. */
#ifndef OS_OBJECT_BRIDGE
#  define OS_OBJECT_BRIDGE
#  define OS_OBJECT_USE_OBJC_RETAIN_RELEASE 0
#endif

/** The address of a global variable, as an object of `type`. */
#define OS_OBJECT_GLOBAL_OBJECT(type, object) ((OS_OBJECT_BRIDGE type)&(object))

#endif
