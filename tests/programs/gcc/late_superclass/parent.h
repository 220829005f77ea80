#include "test.h"

@interface Parent : Root
+ (int)answer;
@end
