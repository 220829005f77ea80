//! needs: apple
//! env: OBJC_PRINT_IMAGES=YES OBJC_PRINT_PROTOCOL_SETUP=YES OBJC_PRINT_IVAR_SETUP=YES
//! library: base.m
#include "test.h"

@protocol Round
@end

// Its library has since given it two ivars.
@interface Base : NSObject
@end

@interface Derived : Base <Round> {
    long own;
}
@end
@implementation Derived
@end

int main(void) { [[Derived new] release]; }
