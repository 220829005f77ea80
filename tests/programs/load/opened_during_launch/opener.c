// Returns from its constructor while its thread's dlopen is held up in the plug-in's dependency.
#include "threading.h"

pthread_t opener;
Event main_has_begun;
static Event relocating;

static void nothing(void) {}

static void (*choose(void))(void) {
    announce(&relocating);
    wait_for(&main_has_begun);
    return nothing;
}

void bound_slowly(void) __attribute__((ifunc("choose")));

static void open_plugin(void) { load_plugin("plugin"); }

__attribute__((constructor)) static void start(void) {
    opener = start_thread(open_plugin);
    wait_for(&relocating);
}
