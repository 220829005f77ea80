// _objc_load_callback hears of each class and category of a plug-in, and may use the runtime.
//! needs: gnu
//! plugin: ../dlopen_in_load/inner.m
#include "test.h"

static int classes, categories;

static void notice(Class cls, struct objc_category *category) {
    CHECK(objc_lookUpClass(class_getName(cls)) == objc_getClass("Inner"));
    ++*(category ? &categories : &classes);
}

int main(void) {
    [Root class]; // Links the root class in, so that it does not come with the plug-in.
    _objc_load_callback = notice;
    load_plugin("inner");
    CHECK(classes == 1 && categories == 1);
}
