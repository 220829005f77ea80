// A class that loads later takes its name back from an alias, for GCC's class messages too.
//! needs: gcc
//! plugin: rightful.m
#include "test.h"
#include <objc/runtime-gnustep.h>

static Class named(void) { return objc_get_class("Rightful"); }

int main(void) {
    CHECK(class_registerAlias_np([Root class], "Rightful"));
    CHECK(named() == [Root class]);
    load_plugin("rightful");
    CHECK_STRING(class_getName(named()), "Rightful");
}
