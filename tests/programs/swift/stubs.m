// clang reaches a stub through objc_loadClassref. Its categories wait for the real class.
//! needs: apple
//! object: module.c
//! plugin: late.m
#include "stubs/resilient.h"

@implementation Resilient (Early)
- (int)early { return 1; }
+ (int)classEarly { return 2; }
@end

int main(void) {
    say("main");
    CHECK_EQUAL([[[Resilient new] autorelease] early], 1);
    CHECK_EQUAL([Resilient classEarly], 2);
    CHECK([Resilient class] == objc_getClass("RealResilient"));

    load_plugin("late");
    CHECK_EQUAL([[[Resilient new] autorelease] late], 3);

    say("listing");
    CHECK(!objc_getClass("RealUnused"));
    free(objc_copyClassList(NULL));
    CHECK(objc_getClass("RealUnused"));
    free(objc_copyClassList(NULL));
}
