// The unknown-class handler may supply a class for every lookup but objc_lookUpClass.
//! needs: gcc
#include "test.h"

static int questions;

static Class make_on_demand(const char *name) {
    questions++;
    if (strncmp(name, "Made", 4) != 0)
        return Nil;
    Class made = objc_allocateClassPair([Root class], name, 0);
    objc_registerClassPair(made);
    return made;
}

int main(void) {
    CHECK(objc_setGetUnknownClassHandler(make_on_demand) == NULL);
    CHECK(objc_lookUpClass("MadeFirst") == Nil);
    CHECK_EQUAL(questions, 0);
    CHECK_STRING(class_getName(objc_getClass("MadeFirst")), "MadeFirst");
    CHECK(objc_getClass("MadeFirst") == objc_lookUpClass("MadeFirst"));
    CHECK(class_isMetaClass(objc_getMetaClass("MadeSecond")));
    CHECK_STRING(class_getName(objc_getRequiredClass("MadeThird")), "MadeThird");
    CHECK(objc_getClass("Absent") == Nil);
    CHECK_EQUAL(questions, 4);
    CHECK(objc_setGetUnknownClassHandler(NULL) == make_on_demand);
}
