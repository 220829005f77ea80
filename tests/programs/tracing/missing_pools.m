// Only an object that is autoreleased outside every pool is reported.
//! needs: apple
//! env: OBJC_DEBUG_MISSING_POOLS=YES
#include "test.h"

@interface Stray : NSObject
@end
@implementation Stray
@end

id leaked[2];

int main(void) {
    leaked[0] = [[Stray new] autorelease];
    @autoreleasepool {
        [[NSObject new] autorelease];
    }
    leaked[1] = [[Stray new] autorelease];
}
