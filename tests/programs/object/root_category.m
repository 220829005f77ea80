// A category that replaces the root class's own -release is not bypassed, though the root class
// leaves its counts to the runtime.
//! needs: counted
//! flags: -w
#include "test.h"
#include <objc/objc-arc.h>

static int releases;

// clang warns of exactly this.
@implementation Root (Immortal)
- (oneway void)release { releases++; }
@end

int main(void) {
    id object = [Root new];
    objc_release(object);
    CHECK_EQUAL(releases, 1);
    object_dispose(object);
}
