// After @finally rethrows into nothing, both languages' handlers run, Objective-C's first.
//! needs: modern
#include "shared/uncaught.h"

#include <exception>

int main() {
    std::set_terminate([] {
        say("terminating with%s an exception", std::current_exception() ? "" : "out");
        _Exit(0);
    });
    @try {
        throw_unhandled();
    } @finally {
        say("finally");
    }
    return 1;
}
