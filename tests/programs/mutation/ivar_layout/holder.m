//! needs: arc
#include "test.h"

// Its subclass starts in the middle of a word, and layouts count from the next whole one.
@interface Odd : NSObject {
    char byte;
}
@end
@implementation Odd
@end

@interface Holder : Odd {
    char another;
    long number;
    id strong;
    __weak id weak;
    __unsafe_unretained id unretained;
}
@end
@implementation Holder
@end
