// The four pairings again, with the categories in a plug-in. Only a class that was realized
// before its category came is extended, and only on the side that the category changes.
//! plugin: categories.m
#include "pairings.h"

@implementation Neither @end
@implementation CategoryLoads @end

@implementation ClassLoads
+ (void)load {}
@end

@implementation BothLoad
+ (void)load {}
@end

int main(void) {
    say_states("at launch");
    load_plugin("categories");
    say_states("after dlopen");
    message_each();
    say_states("after a message");
}
