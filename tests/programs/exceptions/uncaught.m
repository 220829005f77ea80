// An exception that nothing catches goes to the handler, and then ends the process with one line.
//! signal: SIGABRT
#include "shared/uncaught.h"

int main(void) {
    @try {
        throw_unhandled();
    } @catch (Unrelated *unrelated) {
    }
}
