// A weak load that races with the last release gives nil or an object that is still whole.
#include "threading.h"
#include "tracked.h"
#include <objc/objc-arc.h>

@interface Fragile : Tracked {
@public
    volatile int broken;
}
@end
@implementation Fragile
- (void)dealloc {
    CHECK(!broken);
    broken = 1;
    [super dealloc];
}
@end

static id weak;

static void store_and_load(void) {
    for (int i = 0; i < 20000; i++) {
        Fragile *made = [Fragile new];
        objc_storeWeak(&weak, made);
        [made release];
        Fragile *loaded = objc_loadWeakRetained(&weak);
        CHECK(!loaded || !loaded->broken);
        objc_release(loaded);
    }
}

int main(void) {
    run_in_threads(4, store_and_load);
    CHECK(living() == 0 && weak == nil);
}
