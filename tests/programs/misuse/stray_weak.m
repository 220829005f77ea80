// A weak variable that was overwritten with something that is no object is caught when it is read.
//! needs: apple
//! signal: SIGABRT
#include "test.h"

int main(void) {
    id weak = nil;
    objc_storeWeak(&weak, [NSObject new]);
    weak = (id)((uintptr_t)weak | 2);
    objc_loadWeak(&weak);
}
