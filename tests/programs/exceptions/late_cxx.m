// A plug-in brings the C++ runtime into a process that is already handling an exception.
//! needs: modern
//! plugin: plugin.mm
#include "shared/errors.h"

int main(void) {
    id error = [Error new];
    void *plugin = NULL;
    @try {
        @try {
            throw_object(error);
        } @finally {
            CHECK(!has_cxx_runtime());
            plugin = dlopen("./plugin.so", RTLD_NOW | RTLD_LOCAL);
        }
    } @catch (Error *caught) {
        step('c');
    }
    CHECK_STEPS("c");

    CHECK(plugin);
    id (*catch_in_cxx)(void (*)(id), id) = dlsym(plugin, "catch_in_cxx");
    CHECK(catch_in_cxx(throw_object, error) == error);
    [error release];
}
