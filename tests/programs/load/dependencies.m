// Libraries load before the images that depend on them, whatever the order of the link line, and
// so the category of the dependent image wins.
//! library: bottom.m top.m
#include "dependencies/shared.h"

@implementation Shared (Executable)
+ (void)load { say("executable"); }
+ (const char *)upToExecutable { return "executable"; }
@end

int main(void) {
    CHECK_STRING([Shared upToMiddle], "middle");
    CHECK_STRING([Shared upToTop], "top");
    CHECK_STRING([Shared upToExecutable], "executable");
}
