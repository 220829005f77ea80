#include "test.h"

@interface Base : NSObject {
    long first, second;
}
@end
@implementation Base
@end
