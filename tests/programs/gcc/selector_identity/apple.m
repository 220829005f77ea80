//! abi: apple
#include "test.h"

@interface Toggler : Root
@end

@implementation Toggler
- (void)toggle:(id)sender {}
@end

SEL shared(void) { return @selector(shared); }
