// Threads, exceptions, weak references and fork, in a fully static executable.
//! needs: counted
//! link: -static
#include "threading.h"
#include "tracked.h"
#include <objc/objc-arc.h>

static void use_runtime(void) {
    id object = [Tracked new], weak;
    objc_initWeak(&weak, object);
    @try {
        @synchronized([Tracked class]) {
            @throw object;
        }
    } @catch (Tracked *caught) {
        [caught release];
    }
    CHECK(weak == nil);
    [[Tracked new] autorelease];
}

int main(void) {
    run_in_threads(8, use_runtime);
    CHECK_EQUAL(living(), 0);
    CHECK_EQUAL(run_in_child(use_runtime), 0);
}
