// A colour space comes back from a keyed archive.
//! needs: apple-foundation arc
//! link: -framework AppKit
#include "test.h"

#import <AppKit/AppKit.h>

static NSColorSpace *copy(NSColorSpace *space) {
    return [NSKeyedUnarchiver unarchiveObjectWithData:[NSKeyedArchiver archivedDataWithRootObject:space]];
}

int main(void) {
    @autoreleasepool {
        CHECK_EQUAL(NSColorSpace.sRGBColorSpace.colorSpaceModel, NSRGBColorSpaceModel);
        CHECK(copy(NSColorSpace.sRGBColorSpace) == NSColorSpace.sRGBColorSpace);
        CHECK(copy(NSColorSpace.deviceCMYKColorSpace) == NSColorSpace.deviceCMYKColorSpace);
        NSData *profile = [NSData dataWithBytes:"profile" length:7];
        CHECK([copy([[NSColorSpace alloc] initWithICCProfileData:profile]).ICCProfileData isEqual:profile]);
    }
}
