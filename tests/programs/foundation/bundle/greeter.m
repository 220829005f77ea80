//! needs: arc
#include "test.h"

@interface Greeter : NSObject
@end

@implementation Greeter
- (NSString *)greeting {
    return [NSString stringWithFormat:@"hello from %@", self.class];
}
@end
