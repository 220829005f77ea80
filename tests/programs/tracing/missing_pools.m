// Only an object that is autoreleased outside every pool is reported.
//! needs: apple
//! env: OBJC_DEBUG_MISSING_POOLS=YES
#include "test.h"

@interface Stray : NSObject
@end
@implementation Stray
@end

int main(void) {
    [[Stray new] autorelease];
    @autoreleasepool {
        [[NSObject new] autorelease];
    }
    [[Stray new] autorelease];
}
