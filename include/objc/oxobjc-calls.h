/*
 * Making and answering calls whose types are known only at run time, as NSInvocation does.
 *
 * `types` is the encoding of a result and its arguments, such as "d@:i". `values` has an address for
 * each, in that order. An array argument is a pointer, as it is in C.
 */
#ifndef OXOBJC_OXOBJC_CALLS_H
#define OXOBJC_OXOBJC_CALLS_H

#include "objc.h"

/** Whether `types` tells enough for a call. Other types end the process if one is made with them. */
OBJC_EXPORT BOOL oxobjc_canCall(const char *types);

/** The room that a value of the first of these types needs. It is 0 for void. */
OBJC_EXPORT size_t oxobjc_getPassedSize(const char *types, size_t *alignment);

/** Whether a message with these types is sent with objc_msgSend_stret, as none is on AArch64. */
OBJC_EXPORT BOOL oxobjc_usesStret(const char *types);

/** Calls `function` with the arguments in `values`, and leaves its result in the first. */
OBJC_EXPORT void oxobjc_call(IMP function, const char *types, void *const *values);

/** A message that is waiting for its result, until the handler that was given it returns. */
typedef struct oxobjc_message *oxobjc_message_t;

/**
 * Has `handler` take each message that no method and no forwarding target does. This and
 * objc_setForwardHandler replace each other's handlers.
 */
OBJC_EXPORT void oxobjc_setMessageHandler(void (*handler)(__unsafe_unretained id receiver,
                                                          SEL selector, oxobjc_message_t message));

/** Copies the message's arguments to `values`. */
OBJC_EXPORT void oxobjc_getArguments(oxobjc_message_t message, const char *types,
                                     void *const *values);

/** Makes the first of `values` the message's result. */
OBJC_EXPORT void oxobjc_setResult(oxobjc_message_t message, const char *types, void *const *values);

#endif
