// An alias finds its class without listing it twice, and goes when the class does.
//! needs: gnustep|gnustep-1
//! object: nickname.m
#include "test.h"

int main(void) {
    Class original = objc_getClass("Original");
    CHECK(objc_getClass("Nickname") == original && alias_getClass("Nickname") == original);
    CHECK(!alias_getClass("Original"));

    int listed = 0, total = 0;
    void *state = NULL;
    for (Class each; (each = objc_next_class(&state)); total++)
        listed += each == original;
    CHECK_EQUAL(listed, 1);
    CHECK_EQUAL(total, objc_getClassList(NULL, 0));

    Class made = objc_allocateClassPair(original, "Made", 0);
    objc_registerClassPair(made);
    char name[] = "Brief";
    CHECK(class_registerAlias_np(made, name) && class_registerAlias_np(made, name));
    name[0] = 'X';
    CHECK(objc_getClass("Brief") == made);
    CHECK(!class_registerAlias_np(made, "Original") && !class_registerAlias_np(made, "Nickname"));
    objc_disposeClassPair(made);
    CHECK(!objc_getClass("Brief") && objc_getClass("Nickname") == original);
}
