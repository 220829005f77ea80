// Once a call site has claimed a result, its results no longer go through Base's pool.
//! needs: foundation arc
#include "tracked.h"

__attribute__((noinline)) static id make(void) {
    return [Tracked new];
}

__attribute__((noinline)) static void make_and_drop(void) {
    __attribute__((objc_precise_lifetime, unused)) id object = make();
}

int main(void) {
    @autoreleasepool {
        for (int i = 0; i < 1000; i++)
            make_and_drop();
        CHECK(living() <= 1);
    }
    CHECK_EQUAL(living(), 0);
}
