// OBJC_PRINT_EXCEPTIONS follows an exception from its throw to the end of its handler.
//! env: OBJC_PRINT_EXCEPTIONS=YES
#include "shared/errors.h"

int main(void) {
    id error = [Error new];
    @try {
        throw_object(error);
    } @catch (Error *caught) {
    }
    [error release];
}
