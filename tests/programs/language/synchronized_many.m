// Each object has a lock of its own: holding hundreds keeps no thread from hundreds more. They may
// be left in any order.
#include "threading.h"
#include <objc/objc-sync.h>

static void hold_many(void (*meanwhile)(void)) {
    id objects[500];
    for (int i = 0; i < 500; i++)
        CHECK_EQUAL(objc_sync_enter(objects[i] = [Root new]), OBJC_SYNC_SUCCESS);
    if (meanwhile)
        run_in_threads(1, meanwhile);
    for (int i = 0; i < 500; i++) {
        CHECK_EQUAL(objc_sync_exit(objects[i]), OBJC_SYNC_SUCCESS);
        [objects[i] release];
    }
}

static void hold_others(void) { hold_many(NULL); }

int main(void) { hold_many(hold_others); }
