#include "test.h"

@interface Arrival : NSObject
@end
@implementation Arrival
+ (void)load {
    CHECK(self == objc_getClass("Arrival"));
    say("+load");
}
+ (Class)referenced { return [Arrival class]; }
- (id)init { return [super init]; }
- (int)number { return 1; }
@end

@implementation Arrival (More)
- (int)fromCategory { return 5; }
@end

@interface Heir : Arrival
@end
@implementation Heir
- (int)number { return 10 + [super number]; }
@end
