// dlopen inside +load maps the plug-in at once, and its +load methods run exactly once.
//! plugin: inner.m
#include "test.h"

@interface Outer : Root @end
@implementation Outer
+ (void)load {
    load_plugin("inner");
    CHECK(objc_getClass("Inner"));
}
@end

int main(void) { say("main"); }
