// Under a Base built for libobjc2, weak variables may be moved: NSPointerArray reallocates its own.
//! needs: gnustep
#include "tracked.h"
#include <objc/blocks_runtime.h>
#include <objc/objc-arc.h>
#include <pthread.h>

static id shared;

static void *churn(void *unused) {
    for (int i = 0; i < 5000; i++) {
        id object = [Tracked new];
        objc_storeWeak(&shared, object);
        objc_release(objc_loadWeakRetained(&shared));
        [object release];
        objc_release(objc_loadWeakRetained(&shared));
    }
    return NULL;
}

int main(void) {
    id object = [Tracked new], earlier, old[3], moved[3];
    objc_initWeak(&earlier, object);
    CHECK(objc_create_block_classes_as_subclasses_of([Root class]));

    CHECK(objc_initWeak(&old[0], object) == object);
    objc_copyWeak(&old[1], &earlier);
    objc_initWeak(&old[2], [Tracked class]);
    CHECK(old[2] == [Tracked class]);
    memcpy(moved, old, sizeof old);
    memset(old, 0x55, sizeof old);
    CHECK(objc_loadWeakRetained(&moved[1]) == object);
    [object release];

    [object release];
    CHECK_EQUAL(living(), 0);
    CHECK(old[0] == old[2] && old[1] == old[2]);
    CHECK(!objc_loadWeakRetained(&moved[0]) && !moved[0] && !earlier);
    objc_destroyWeak(&moved[1]);
    objc_moveWeak(&moved[0], &moved[2]);
    CHECK(objc_loadWeakRetained(&moved[0]) == [Tracked class] && !moved[2]);

    pthread_t other;
    pthread_create(&other, NULL, churn, NULL);
    churn(NULL);
    pthread_join(other, NULL);
    CHECK(living() == 0 && !objc_loadWeakRetained(&shared));
}
