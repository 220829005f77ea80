// A plug-in's category is reported too, when it replaces a method of a class that is in use.
//! env: OBJC_PRINT_REPLACED_METHODS=YES
//! plugin: ../../load/plugin/square.m
#include "../load/plugin/shape.h"

@implementation Shape
- (const char *)style { return "plain"; }
@end

int main(void) {
    [Shape class];
    fputs("dlopen\n", stderr);
    load_plugin("square");
}
