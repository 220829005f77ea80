#include "test.h"

@protocol Shared
+ (int)answer;
@end

@interface Late : Root <Shared>
@end

extern Protocol *protocol_seen_early;
