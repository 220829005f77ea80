// An exception that ARC code does not catch goes to Foundation's handler.
//! needs: foundation arc
#include "test.h"

static void report(NSException *exception) {
    say("uncaught %s", exception.name.UTF8String);
    _Exit(0);
}

int main(void) {
    @autoreleasepool {
        NSSetUncaughtExceptionHandler(report);
        (void)@[][1];
    }
    return 1;
}
