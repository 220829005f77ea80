// Records that cannot be used are named, with the reason.
//! needs: gcc
#include "fatal.h"
#include "gcc_module.h"

static void use_orphan(void) {
    load_module(GCC_MODULE_VERSION, 1, (const char *[][2]){{"Orphan", "Absent"}});
    CHECK(objc_lookUpClass("Orphan") == Nil);
    objc_getRequiredClass("Orphan");
}

static void use_circle(void) {
    load_module(GCC_MODULE_VERSION, 3, (const char *[][2]){{"Hen", "Egg"}, {"Egg", "Hen"}, {"Chick", "Hen"}});
    objc_getClass("Chick");
}

static void load_unknown_gcc_version(void) { load_module(99, 0, NULL); }

// Both of these records start with their version, and nothing more of them may be read.
void __objc_load(void *), __oxobjc_load_image(void *);
static long unknown_version[32] = {99, 1, 2, 3, 4, 5};

static void load_unknown_gnustep_version(void) { __objc_load(unknown_version); }
static void load_unknown_start_object(void) { __oxobjc_load_image(unknown_version); }

int main(void) {
    check_aborts(use_orphan);
    check_aborts(use_circle);
    check_aborts(load_unknown_gcc_version);
    check_aborts(load_unknown_gnustep_version);
    check_aborts(load_unknown_start_object);
}
