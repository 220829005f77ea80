// Popping a pool that has already been popped is fatal.
//! needs: counted
//! signal: SIGABRT
#include "test.h"
#include <objc/objc-arc.h>

int main(void) {
    void *outer = objc_autoreleasePoolPush();
    [[Root new] autorelease];
    void *inner = objc_autoreleasePoolPush();
    objc_autoreleasePoolPop(outer);
    objc_autoreleasePoolPop(inner);
}
