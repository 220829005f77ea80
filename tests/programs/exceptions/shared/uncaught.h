// An uncaught-exception handler that says what it was given.
#include "errors.h"

static objc_uncaught_exception_handler old_handler;

static void announce(id object) {
    say("uncaught %s", object_getClassName(object));
    old_handler(object);
}

static void throw_unhandled(void) {
    old_handler = objc_setUncaughtExceptionHandler(announce);
    throw_object([FileError new]);
}
