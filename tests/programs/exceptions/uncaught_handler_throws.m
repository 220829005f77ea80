// A handler that throws is not called again.
//! signal: SIGABRT
#include "shared/errors.h"

static void throw_another(id object) { throw_object([Unrelated new]); }

int main(void) {
    objc_setUncaughtExceptionHandler(throw_another);
    throw_object([Error new]);
}
