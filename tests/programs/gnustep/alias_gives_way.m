// A class that loads later takes its name back from an alias, for GCC's class messages too.
//! needs: gcc
//! plugin: rightful.m
#include "test.h"
#include <objc/runtime-gnustep.h>

// Stands in for the symbol by which the linker checks that the class exists.
const char __objc_class_name_Rightful;

@interface Rightful : Root @end

__attribute__((noinline)) static Class named(void) { return [Rightful class]; }

int main(void) {
    CHECK(class_registerAlias_np([Root class], "Rightful"));
    CHECK(named() == [Root class]);
    load_plugin("rightful");
    CHECK_STRING(class_getName(named()), "Rightful");
}
