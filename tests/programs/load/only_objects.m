// dlclose leaves a plug-in whose only Objective-C is a literal or a block, and unloads one with none.
//! needs: apple
//! plugin: literal.m block.c plain.c
#include "test.h"

static int survives_closing(const char *name) {
    char path[64];
    snprintf(path, sizeof path, "./%s.so", name);
    CHECK(dlclose(load_plugin(name)) == 0);
    return dlopen(path, RTLD_NOW | RTLD_NOLOAD) != NULL;
}

int main(void) {
    CHECK(!survives_closing("plain"));
    CHECK(survives_closing("literal") && survives_closing("block"));
}
