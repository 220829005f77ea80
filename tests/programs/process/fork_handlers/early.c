// Registers fork handlers before the runtime can: nothing here refers to the runtime.
#include <pthread.h>

void (*early_handlers[3])(void);

static void prepare(void) { early_handlers[0](); }
static void parent(void) { early_handlers[1](); }
static void child(void) { early_handlers[2](); }

static void install(void) { pthread_atfork(prepare, parent, child); }

__attribute__((used, section(".preinit_array"))) static void (*installer)(void) = install;
