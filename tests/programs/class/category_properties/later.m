#include "test.h"

@protocol FromPlugin @end

@interface Thing : Root @end
@interface Thing (Later) <FromPlugin>
@property (readonly) int later;
@property (class, readonly) int sharedLater;
@end
@implementation Thing (Later)
- (int)later { return 3; }
+ (int)sharedLater { return 4; }
@end
