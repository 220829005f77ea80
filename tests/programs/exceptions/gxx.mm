// g++ gives its frames to C++'s personality routine. An object runs their cleanups and is caught.
//! needs: gcc
#include "shared/errors.h"

struct Guard {
    ~Guard() { step('d'); }
};

int main() {
    id error = [Error new];
    try {
        Guard guard;
        @try {
            throw_object(error);
        } @finally {
            step('f');
        }
    } catch (...) {
        step('c');
    }
    CHECK_STEPS("fdc");
    [error release];
}
