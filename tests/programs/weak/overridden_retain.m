// A subclass whose -retain and -release only add to the root's still gets safe weak references.
//! needs: counted
#include "threading.h"
#include <objc/objc-arc.h>

static id weak;

@interface Wrapper : Root {
@public
    volatile int broken;
}
@end

@implementation Wrapper
- (id)retain { return [super retain]; }
- (oneway void)release { [super release]; }
- (void)dealloc {
    CHECK(!broken);
    broken = 1;
    id loaded = objc_loadWeakRetained(&weak);
    CHECK(loaded != self);
    objc_release(loaded);
    [super dealloc];
}
@end

static void store_and_load(void) {
    for (int i = 0; i < 5000; i++) {
        // Every other one is too large for the runtime's own heap.
        Wrapper *made = class_createInstance([Wrapper class], i % 2 * 4096);
        objc_storeWeak(&weak, made);
        Wrapper *loaded = objc_loadWeakRetained(&weak);
        [made release];
        CHECK(!loaded || !loaded->broken);
        objc_release(loaded);
    }
}

int main(void) {
    store_and_load();
    run_in_threads(4, store_and_load);
    CHECK(weak == nil);
}
