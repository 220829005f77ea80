// Hooks are asked, newest first, about unknown names only, and never about one they are working on.
#include "test.h"

static objc_hook_getClass before_maker, before_logger;

static BOOL maker(const char *name, Class *cls) {
    if (strcmp(name, "OnDemand") != 0)
        return before_maker(name, cls);
    *cls = objc_allocateClassPair([Root class], name, 0);
    objc_registerClassPair(*cls);
    return YES;
}

static BOOL logger(const char *name, Class *cls) {
    say("asked for %s", name);
    CHECK(!objc_getClass(name));
    return before_logger(name, cls);
}

int main(void) {
    objc_setHook_getClass(maker, &before_maker);
    objc_setHook_getClass(logger, &before_logger);

    CHECK(objc_getClass(class_getName([Root class])));
    CHECK(!objc_getClass("Missing"));
    CHECK(!objc_getClass("Missing"));
    Class made = objc_getClass("OnDemand");
    CHECK_STRING(class_getName(made), "OnDemand");
    CHECK(objc_getClass("OnDemand") == made);
}
