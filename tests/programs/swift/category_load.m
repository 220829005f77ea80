// +load in a category would realize its Swift class at load, so it is refused.
//! needs: apple
//! signal: SIGABRT
#include "apple_records.h"

SWIFT_CLASS(Shape, "Shape", NSObject, NULL);

@interface Shape : NSObject
@end
@implementation Shape (Eager)
+ (void)load { say("+load"); }
@end

int main(void) { say("main"); }
