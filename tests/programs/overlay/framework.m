// A framework's class leads to its bundle, although gnustep-make listed no classes.
//! needs: apple-foundation arc
//! library: kit.m
#include "test.h"

@interface Widget : NSObject
@end

int main(void) {
    // Base looks here for a framework whose library lies elsewhere.
    CHECK_EQUAL(system("mkdir -p Resources/framework/Frameworks/Kit.framework"), 0);
    @autoreleasepool {
        CHECK([[NSBundle bundleForClass:[Widget class]].bundlePath hasSuffix:@"/Kit.framework"]);
    }
}
