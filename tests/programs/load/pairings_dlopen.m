// The four pairings again, with the categories in a plug-in. Only a class that was realized
// before its category came is extended, and only on the side that the category changes.
//! plugin: categories.m
#include "pairings_dlopen/classes.h"
#include "state.h"

@implementation Neither @end
@implementation CategoryLoads @end

@implementation ClassLoads
+ (void)load {}
@end

@implementation BothLoad
+ (void)load {}
@end

static const char *names[] = {"Neither", "ClassLoads", "CategoryLoads", "BothLoad"};

static void say_states(const char *moment) {
    say("-- %s", moment);
    for (int i = 0; i < 4; i++)
        say_state(names[i]);
}

int main(void) {
    say_states("at launch");
    load_plugin("categories");
    say_states("after dlopen");
    for (int i = 0; i < 4; i++) {
        Root *object = [objc_getClass(names[i]) new];
        CHECK_EQUAL([object extra], i + 1);
        [object release];
    }
    say_states("after a message");
}
