// Watching and messaging the four classes of the programs that pair a class with a category.
#include "pairings_dlopen/classes.h"
#include "state.h"

static const char *names[] = {"Neither", "ClassLoads", "CategoryLoads", "BothLoad"};

static void say_states(const char *moment) {
    say("-- %s", moment);
    for (int i = 0; i < 4; i++)
        say_state(names[i]);
}

static void message_each(void) {
    for (int i = 0; i < 4; i++) {
        Root *object = [objc_getClass(names[i]) new];
        CHECK_EQUAL([object extra], i + 1);
        [object release];
    }
}
