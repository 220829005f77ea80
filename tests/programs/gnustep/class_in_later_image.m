// A library's +load uses a subclass of the executable's class, before the executable has loaded.
//! needs: gnustep
//! library: early.m
#include "class_in_later_image/late.h"

@implementation Late
+ (void)load { say("+[Late load]"); }
+ (int)answer { return 42; }
@end

int main(void) {
    CHECK([objc_getClass("Early") answer] == 42);
    CHECK(protocol_seen_early == @protocol(Shared));
}
