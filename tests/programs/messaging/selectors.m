// Selectors are equal when their names are.
#include "test.h"

int main(void) {
    char name[] = "made:at:runTime:";
    SEL made = sel_registerName(name);
    name[0] = 'f';
    CHECK_STRING(sel_getName(made), "made:at:runTime:");
    CHECK(sel_getUid("made:at:runTime:") == made);
    CHECK(!sel_isEqual(made, sel_registerName(name)));
    CHECK(sel_isMapped(made) && !sel_isMapped(NULL));

    CHECK_STRING(sel_getName(@selector(compiled:)), "compiled:");
    CHECK(sel_isEqual(@selector(compiled:), sel_registerName("compiled:")));
    CHECK(!sel_isEqual(@selector(compiled:), @selector(compiled)));
    CHECK_STRING(sel_getName(sel_registerName("")), "");
    CHECK_STRING(sel_getName(NULL), "<null selector>");
    CHECK(sel_registerName(NULL) == NULL);
#if ABI_APPLE
    CHECK(@selector(compiled:) == sel_registerName("compiled:"));
#endif
}
