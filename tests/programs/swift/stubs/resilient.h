#include "test.h"

__attribute__((objc_class_stub, objc_subclassing_restricted))
@interface Resilient : NSObject
@end

@interface Resilient (Late)
- (int)late;
@end
