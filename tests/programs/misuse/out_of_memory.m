// Exhausted memory is one line, whichever of the runtime's allocations meets it.
//! needs: counted native
#include "fatal.h"
#include <objc/objc-arc.h>

static id object;

static void take_all_memory(void) {
    object = [Root new];
    CHECK(setrlimit(RLIMIT_DATA, &(struct rlimit){1 << 20, 1 << 20}) == 0);
    static void *volatile taken;
    for (size_t size = 1 << 20; size > 0; size -= size > 1024 ? size / 2 : 8)
        while ((taken = malloc(size))) {}
}

static void make_huge_object(void) { class_createInstance([Root class], -16); }

static void make_objects(void) {
    take_all_memory();
    while ([Root new]) {}
}

static void autorelease(void) {
    take_all_memory();
    while ([[object retain] autorelease]) {}
}

static void associate(void) {
    take_all_memory();
    for (char *key = NULL;; key++)
        objc_setAssociatedObject(object, key, object, OBJC_ASSOCIATION_ASSIGN);
}

static void register_selectors(void) {
    take_all_memory();
    for (char name[32]; ; sel_registerName(name))
        snprintf(name, sizeof name, "name%ld", random());
}

int main(void) {
    check_aborts(make_huge_object);
    check_aborts(make_objects);
    check_aborts(autorelease);
    check_aborts(associate);
    check_aborts(register_selectors);
}
