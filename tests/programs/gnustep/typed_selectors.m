// libobjc2's calls see the types of selectors that were never sent, and none has class names in it.
//! needs: gnustep|gnustep-1
#include "test.h"

@interface First : Root @end
@implementation First
- (int)size:(First *)other { return 1; }
@end

@interface Second : Root @end
@implementation Second
- (double)size:(id)other { return 2; }
@end

int main(void) {
    const char *types[3] = {0};
    CHECK_EQUAL(sel_copyTypes_np("size:", NULL, 0), 2);
    CHECK_EQUAL(sel_copyTypes_np("size:", types, 1), 2);
    CHECK(types[0] && !types[1]);
    CHECK_EQUAL(sel_copyTypes_np("unheardOf", types, 3), 0);

    Method method = class_getInstanceMethod([First class], @selector(size:));
    CHECK_STRING(method_getTypeEncoding(method), "i24@0:8@16");
    SEL typed = method_getTypedSelector_np(method), selectors[3] = {0};
    CHECK(typed == sel_registerTypedName_np("size:", "i24@0:8@16"));
    CHECK_STRING(sel_getType_np(typed), "i24@0:8@16");
    CHECK(!sel_getType_np(sel_registerName("size:")));
    CHECK_EQUAL(sel_copyTypedSelectors_np("size:", selectors, 3), 2);
    CHECK((selectors[0] == typed) != (selectors[1] == typed) && !selectors[2]);
}
