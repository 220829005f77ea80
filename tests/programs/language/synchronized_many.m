// Each object has a lock of its own: holding thousands keeps no thread from thousands more. They
// nest, exclude, and may be left in any order, though most then share a stripe with others.
#include "threading.h"
#include <objc/objc-sync.h>

enum { HELD = 2000 };

static id contended;
static volatile long total;

static void add(void) {
    for (int i = 0; i < 5000; i++) {
        @synchronized(contended) {
            total = total + 1;
        }
    }
}

static void hold_many(void (*meanwhile)(void)) {
    id objects[HELD];
    for (int i = 0; i < HELD; i++)
        CHECK_EQUAL(objc_sync_enter(objects[i] = [Root new]), OBJC_SYNC_SUCCESS);
    meanwhile();
    for (int i = 0; i < HELD; i++) {
        @synchronized(objects[i]) {
        }
        CHECK_EQUAL(objc_sync_exit(objects[i]), OBJC_SYNC_SUCCESS);
        CHECK_EQUAL(objc_sync_exit(objects[i]), OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
        [objects[i] release];
    }
}

static void contend(void) {
    contended = [Root new];
    run_in_threads(4, add);
    CHECK_EQUAL(total, 20000);
    [contended release];
}

static void hold_others(void) { hold_many(contend); }
static void let_another_thread_hold_others(void) { run_in_threads(1, hold_others); }

int main(void) { hold_many(let_another_thread_hold_others); }
