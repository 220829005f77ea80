/* Sending messages by hand. */
#ifndef OXOBJC_MESSAGE_H
#define OXOBJC_MESSAGE_H

#include "objc.h"

/* The union in struct objc_super must not make `{object, cls}` draw a warning. */
#if defined(OXOBJC_ABI_GCC) && defined(__clang__)
#  pragma clang diagnostic ignored "-Wmissing-braces"
#endif

OXOBJC_BEGIN_ABI_NAMES

struct objc_method;

/** A receiver, and the class at which the search for its method starts. */
#define OBJC_SUPER
struct objc_super {
#if defined(OXOBJC_ABI_GCC) && defined(__clang__)
    /* On Debian's Foundation, clang compiles code that was written for either runtime. */
    __extension__ union {
        __unsafe_unretained id self;
        __unsafe_unretained id receiver;
    };
#elif defined(OXOBJC_ABI_GCC)
    __unsafe_unretained id self;
#else
    __unsafe_unretained id receiver;
#endif
    __unsafe_unretained Class super_class;
};

/** The code that handles `selector` for `receiver`. It is never NULL, even for nil. */
OBJC_EXPORT IMP objc_msg_lookup(id receiver, SEL selector);

/** objc_msg_lookup for a message to super. */
OBJC_EXPORT IMP objc_msg_lookup_super(struct objc_super *start, SEL selector);

/** If set, supplies the code for a message that the receiver does not handle. */
OBJC_EXPORT IMP (*__objc_msg_forward2)(id receiver, SEL selector);

/** Is asked after __objc_msg_forward2, and is not told the receiver. */
OBJC_EXPORT IMP (*__objc_msg_forward)(SEL selector);

/*
 * The functions below pass their arguments on untouched. Cast each to the type of the method
 * before calling it:
 *
 *     int sum = ((int (*)(id, SEL, int))objc_msgSend)(counter, @selector(add:), 2);
 */
#if OBJC_OLD_DISPATCH_PROTOTYPES
#  define OXOBJC_SENDER(result, name, first, second) OBJC_EXPORT result name(first, second, ...)
#else
#  define OXOBJC_SENDER(result, name, first, second) OBJC_EXPORT void name(void)
#endif

/* clang has its own, variadic, idea of these functions' types. */
#ifdef __clang__
#  pragma clang diagnostic push
#  pragma clang diagnostic ignored "-Wincompatible-library-redeclaration"
#endif

/** Sends a message. A message to nil returns zero. */
OXOBJC_SENDER(id, objc_msgSend, id, SEL);

/** Sends a message to super. */
OXOBJC_SENDER(id, objc_msgSendSuper, struct objc_super *, SEL);

/** Calls a method's code without looking it up. */
OXOBJC_SENDER(id, method_invoke, id, struct objc_method *);

/** Code for a method that treats its message as unhandled, and so forwards it. */
OXOBJC_SENDER(id, _objc_msgForward, id, SEL);

/** objc_msgSend for a method that returns a struct in memory. */
OXOBJC_SENDER(void, objc_msgSend_stret, id, SEL);

#ifdef __x86_64__
/** objc_msgSendSuper for a method that returns a struct in memory. */
OXOBJC_SENDER(void, objc_msgSendSuper_stret, struct objc_super *, SEL);

/** method_invoke for a method that returns a struct in memory. */
OXOBJC_SENDER(void, method_invoke_stret, id, struct objc_method *);

/** _objc_msgForward for a method that returns a struct in memory. */
OXOBJC_SENDER(void, _objc_msgForward_stret, id, SEL);

/** objc_msgSend for a method that returns long double. */
OXOBJC_SENDER(long double, objc_msgSend_fpret, id, SEL);

/** objc_msgSend for a method that returns _Complex long double. */
OXOBJC_SENDER(_Complex long double, objc_msgSend_fp2ret, id, SEL);
#endif

#ifdef __clang__
#  pragma clang diagnostic pop
#endif
#undef OXOBJC_SENDER

/* Only Apple's <objc/message.h> brings the rest of the runtime with it. */
#ifdef OXOBJC_ABI_APPLE
#  include "runtime.h"
#endif

OXOBJC_END_ABI_NAMES

#endif
