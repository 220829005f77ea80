// sel_registerName gives the very selector that @selector gave first, and goes on giving it.
//! needs: gnu
//! plugin: later.m apple.m
#include "test.h"

static SEL from(void *plugin, const char *function) { return ((SEL(*)(void))dlsym(plugin, function))(); }

int main(void) {
    CHECK(sel_registerName("toggle:") == @selector(toggle:) && sel_getUid("toggle:") == @selector(toggle:));
    CHECK(sel_registerName("mutableCopyWithZone:") == @selector(mutableCopyWithZone:));

    SEL early = sel_registerName("registeredFirst");
    void *later = load_plugin("later");
    CHECK(sel_registerName("compiledFirst") == from(later, "compiled_first"));
    CHECK(sel_registerName("registeredFirst") == early && sel_isEqual(early, from(later, "registered_first")));

    // Apple's ABI promises one pointer for each name, so for the names that it uses, it wins.
    CHECK(sel_registerName("shared") == @selector(shared));
    void *apple = load_plugin("apple");
    CHECK(sel_registerName("shared") == from(apple, "shared"));
    CHECK(sel_registerName("toggle:") == @selector(toggle:));
    unsigned count;
    Method *methods = class_copyMethodList(objc_getClass("Toggler"), &count);
    CHECK(count == 1 && method_getName(methods[0]) == sel_registerName("toggle:"));
    free(methods);
    return 0;
}
