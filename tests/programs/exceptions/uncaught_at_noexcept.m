// The handler also hears of an object that C++ refuses to let pass.
//! object: ../shared/cxx.cpp
//! signal: SIGABRT
#include "shared/cxx.h"
#include "shared/uncaught.h"

int main(void) {
    @try {
        call_noexcept(throw_unhandled);
    } @catch (id object) {
    }
}
