// Where sends look up first and call afterwards, a send to super with self set to nil does nothing.
//! needs: gnu
#include "test.h"

@interface Parent : Root @end
@implementation Parent
+ (long)answer { return 42; }
@end

@interface Child : Parent @end
@implementation Child
+ (long)answer {
    CHECK_EQUAL([super answer], 42);
    self = nil;
    return [super answer];
}
@end

int main(void) { CHECK_EQUAL([Child answer], 0); }
