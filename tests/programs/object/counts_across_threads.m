// Threads share objects' counts, and whichever of them releases last deallocates.
#include "threading.h"
#include "tracked.h"
#include <objc/objc-arc.h>

enum { THREADS = 4, OBJECTS = 2000 };
static id objects[OBJECTS];

static void use_and_release(void) {
    for (int i = 0; i < OBJECTS; i++) {
        for (int round = 0; round < 50; round++)
            objc_release(objc_retain(objects[i]));
        objc_release(objects[i]);
    }
}

int main(void) {
    for (int i = 0; i < OBJECTS; i++) {
        objects[i] = [Tracked new];
        for (int owners = 1; owners < THREADS; owners++)
            objc_retain(objects[i]);
    }
    run_in_threads(THREADS, use_and_release);
    CHECK_EQUAL(living(), 0);
}
