// The plug-in's +load methods wait for the one that opened it, and classes go before categories.
//! needs: apple
//! plugin: ../dlopen_in_load/inner.m
#include "test.h"

@interface Outer : Root @end
@implementation Outer
+ (void)load {
    load_plugin("inner");
    say("Outer, after dlopen");
}
@end

@implementation Outer (Extra)
+ (void)load { say("Outer(Extra)"); }
@end

@interface Next : Root @end
@implementation Next
+ (void)load { say("Next"); }
@end

int main(void) { say("main"); }
