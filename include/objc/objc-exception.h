/* Throwing exceptions, and the hooks that see them pass. */
#ifndef OXOBJC_OBJC_EXCEPTION_H
#define OXOBJC_OBJC_EXCEPTION_H

#include "objc.h"

typedef id (*objc_exception_preprocessor)(id exception);
typedef int (*objc_exception_matcher)(Class catchClass, id exception);
typedef void (*objc_uncaught_exception_handler)(id exception);

/** What `@throw` calls. */
OBJC_EXPORT void objc_exception_throw(id exception) OBJC_NORETURN;

/** Sets a function that may replace each object as it is thrown. Returns the old one. */
OBJC_EXPORT objc_exception_preprocessor
objc_setExceptionPreprocessor(objc_exception_preprocessor preprocessor);

/** Sets the function that decides whether a catch clause takes an object. Returns the old one. */
OBJC_EXPORT objc_exception_matcher objc_setExceptionMatcher(objc_exception_matcher matcher);

/** Sets what is called before an uncaught exception ends the process. Returns the old one. */
OBJC_EXPORT objc_uncaught_exception_handler
objc_setUncaughtExceptionHandler(objc_uncaught_exception_handler handler);

typedef void (*objc_exception_handler)(id exception, void *context);

/** Has `handler` called if an exception unwinds to the nearest catch clause. Returns a token. */
OBJC_EXPORT uintptr_t objc_addExceptionHandler(objc_exception_handler handler, void *context);

/** Cancels objc_addExceptionHandler, on the same thread. */
OBJC_EXPORT void objc_removeExceptionHandler(uintptr_t token);

#ifdef OXOBJC_ABI_APPLE
/** Enters a handler for the unwinder's exception record, and returns the object thrown. */
OBJC_EXPORT id objc_begin_catch(void *record);

/** Leaves the handler that objc_begin_catch entered. */
OBJC_EXPORT void objc_end_catch(void);

/** Throws the exception that is being handled again. */
OBJC_EXPORT void objc_exception_rethrow(void) OBJC_NORETURN;

/** Ends the process because an exception cannot go on. */
OBJC_EXPORT void objc_terminate(void) OBJC_NORETURN;
#endif

#endif
