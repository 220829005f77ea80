// Two plug-ins define one class. One warning names both, the first keeps the name, and both
// copies take messages.
//! needs: !gcc
//! plugin: first.m second.m
#include "test.h"

@interface Root (Twin)
+ (int)number;
@end

static Class open_twin(const char *path) {
    void *plugin = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    CHECK(plugin);
    return *(Class *)dlsym(plugin, "twin");
}

int main(void) {
    Class first = open_twin("./first.so"), second = open_twin("./second.so");
    CHECK(first != second);
    CHECK(objc_getClass("Twin") == first);
    CHECK_EQUAL([first number], 1);
    CHECK_EQUAL([second number], 2);
}
