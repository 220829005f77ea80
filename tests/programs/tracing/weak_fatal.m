//! needs: apple
//! env: OBJC_DEBUG_WEAK_ERRORS=fatal
//! signal: SIGABRT
#include "test.h"

int main(void) {
    id weak = nil, object = [NSObject new];
    objc_storeWeak(&weak, object);
    weak = [NSObject new];
    [object release];
}
