// Direct methods are unknown to the runtime, but still check for nil and set off +initialize.
//! needs: direct
#include "test.h"

@interface Direct : Root
@property (direct, nonatomic) int value;
+ (int)answer __attribute__((objc_direct));
@end

static int answer;

@implementation Direct
@synthesize value;
+ (void)initialize { answer += 42; }
+ (int)answer { return answer; }
@end

int main(void) {
    CHECK_EQUAL([Direct answer], 42);
    CHECK_EQUAL([Direct answer], 42);
    Direct *direct = [Direct new], *nothing = nil;
    direct.value = 7;
    CHECK(direct.value == 7 && nothing.value == 0);
#if !ABI_GNUSTEP // for which clang lists them with the other methods
    CHECK(!class_respondsToSelector([Direct class], sel_registerName("value")));
#endif
    [direct release];
}
