// Protocol queries give what the program declared, where it declared it, as on GCC's runtime.
//! needs: gcc
#include "test.h"

@protocol Parent
- (void)inherited;
@end

@protocol Child <Parent>
@end

int main(void) {
    CHECK(protocol_getMethodDescription(@protocol(Parent), @selector(inherited), YES, YES).name);
    CHECK(!protocol_getMethodDescription(@protocol(Child), @selector(inherited), YES, YES).name);
    unsigned count;
    free(objc_copyProtocolList(&count));
    CHECK_EQUAL(count, 2);
}
