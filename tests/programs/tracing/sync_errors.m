//! needs: apple
//! env: OBJC_DEBUG_SYNC_ERRORS=YES
#include <objc/objc-sync.h>

#include "test.h"

int main(void) {
    id object = [NSObject new];
    @synchronized(object) {
    }
    CHECK_EQUAL(objc_sync_exit(object), OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    [object release];
}
