// Threads fill and outgrow one class's cache while its methods are swapped. Every send reaches
// code that was that selector's at some time, and the last change wins.
#include "threading.h"

enum { METHODS = 600 };
static SEL selectors[METHODS];
static id object;

static long even_before(id self, SEL _cmd) { return 0; }
static long odd_before(id self, SEL _cmd) { return 1; }
static long even_after(id self, SEL _cmd) { return 2; }
static long odd_after(id self, SEL _cmd) { return 3; }

static long send(SEL selector) {
    long (*volatile sender)(id, SEL) = (void *)objc_msgSend;
#if HAS_GNU
    sender = (void *)objc_msg_lookup(object, selector);
#endif
    return sender(object, selector);
}

static void send_all(void) {
    for (int round = 0; round < 50; round++)
        for (int i = 0; i < METHODS; i++)
            CHECK_EQUAL(send(selectors[i]) % 2, i % 2);
}

static void swap_all(void) {
    Class parent = objc_getClass("Parent");
    for (int i = 0; i < METHODS; i++)
        class_replaceMethod(parent, selectors[i], (IMP)(i % 2 ? odd_after : even_after), "q@:");
}

@interface Parent : Root @end
@implementation Parent @end
@interface Child : Parent @end
@implementation Child @end

int main(void) {
    for (int i = 0; i < METHODS; i++) {
        char name[32];
        snprintf(name, sizeof name, "method%d", i);
        selectors[i] = sel_registerName(name);
        class_addMethod([Parent class], selectors[i], (IMP)(i % 2 ? odd_before : even_before), "q@:");
    }
    object = [Child new];
    pthread_t swapper = start_thread(swap_all);
    run_in_threads(4, send_all);
    join_thread(swapper);
    for (int i = 0; i < METHODS; i++)
        CHECK_EQUAL(send(selectors[i]), 2 + i % 2);
    [object release];
}
