// A class with no name in its record is named by a hook, once, when the name is first needed.
//! needs: apple
#include "apple_records.h"

SWIFT_CLASS(First, NULL, NSObject, NULL);
SWIFT_CLASS(Second, NULL, NSObject, NULL);

static objc_hook_lazyClassNamer before_first, before_second;
static int named;

static const char *name_first(Class cls) {
    return cls == AS_CLASS(First_class) ? (named++, "First<Int>") : before_first(cls);
}

static const char *name_second(Class cls) {
    return cls == AS_CLASS(Second_class) ? (named++, "Second<Int>") : before_second(cls);
}

int main(void) {
    objc_setHook_lazyClassNamer(name_first, &before_first);
    objc_setHook_lazyClassNamer(name_second, &before_second);

    id instance = [[AS_CLASS(First_class) new] autorelease];
    CHECK_EQUAL(named, 0);
    CHECK(!objc_getClass("First<Int>"));

    CHECK_STRING(object_getClassName(instance), "First<Int>");
    CHECK_STRING(class_getName(object_getClass([instance class])), "First<Int>");
    CHECK(objc_getClass("First<Int>") == [instance class]);
    CHECK_EQUAL(named, 1);

    CHECK_STRING(class_getName(AS_CLASS(Second_meta)), "Second<Int>");
    CHECK(objc_getClass("Second<Int>") == AS_CLASS(Second_class));
    CHECK_EQUAL(named, 2);
}
