// Rethrowing with nothing to rethrow is a clear error.
//! needs: apple
//! signal: SIGABRT
#include <objc/objc-exception.h>

int main(void) { objc_exception_rethrow(); }
