/* The variables through which GNUstep steers the runtime. Each starts as NULL. */
#ifndef OXOBJC_HOOKS_H
#define OXOBJC_HOOKS_H

/* They declare __objc_msg_forward2 and _objc_load_callback. */
#include "message.h"
#include "runtime.h"

#include "slot.h"

OXOBJC_BEGIN_ABI_NAMES

/** Is asked by objc_getClass for a class that the runtime does not know. */
OBJC_EXPORT Class (*_objc_lookup_class)(const char *name);

/** Names another object to take a message that `receiver` does not handle, or returns nil. */
OBJC_EXPORT id (*objc_proxy_lookup)(id receiver, SEL selector);

/** Supplies a slot for an unhandled message when __objc_msg_forward2 has no code for it. */
OBJC_EXPORT struct objc_slot *(*__objc_msg_forward3)(id receiver, SEL selector);

/**
 * Is asked before a weak load retains an object whose class counts references itself. It returns
 * the object, or nil if that is being deallocated.
 */
OBJC_EXPORT id (*_objc_weak_load)(id object);

/** Is called with an exception that nothing catches, before the process ends. */
OBJC_EXPORT void (*_objc_unexpected_exception)(id exception);

/**
 * Names the class that wraps another language's exceptions for catching, or returns Nil. The class
 * is sent +exceptionWithForeignException: with the unwinder's record.
 */
OBJC_EXPORT Class (*_objc_class_for_boxing_foreign_exception)(int64_t exceptionClass);

/* A message finds its method by name alone, so types never mismatch and these are never called. */
OBJC_EXPORT IMP (*_objc_selector_type_mismatch2)(Class cls, SEL selector, struct objc_slot2 *found);
OBJC_EXPORT struct objc_slot *(*_objc_selector_type_mismatch)(Class cls, SEL selector,
                                                              struct objc_slot *found);

typedef IMP (*objc_tracing_hook)(id receiver, SEL selector, IMP imp, int returning, void *result);

/** Returns ENOTSUP: see OBJC_CAP_TRACING. */
OBJC_EXPORT int objc_registerTracingHook(SEL selector, objc_tracing_hook hook);

OXOBJC_END_ABI_NAMES

#endif
