// Finding classes and asking about them and their instances.
#include "test.h"

@interface Parent : Root @end
@implementation Parent
- (int)kind { return 1; }
@end

@interface Child : Parent @end
@implementation Child
- (int)kind { return 2; }
@end

int main(void) {
    Class parent = [Parent class], child = [Child class];
    CHECK(objc_getClass("Child") == child && objc_lookUpClass("Child") == child);
    CHECK(objc_getRequiredClass("Child") == child);
    CHECK(!objc_getClass("Missing") && !objc_lookUpClass("Missing") && !objc_getMetaClass("Missing"));
    CHECK(!objc_getClass(NULL) && !objc_getClass(""));

    // A name is looked up by what it says now, not by where it is.
    char name[] = "Parent";
    CHECK(objc_getClass(name) == parent);
    strcpy(name, "Child");
    CHECK(objc_getClass(name) == child);

    int count = objc_getClassList(NULL, 0), found = 0;
    Class *classes = calloc(count, sizeof(Class));
    CHECK_EQUAL(objc_getClassList(classes, count), count);
    for (int i = 0; i < count; i++)
        found += classes[i] == parent || classes[i] == child;
    CHECK_EQUAL(found, 2);
    free(classes);

    CHECK_EQUAL(class_getVersion(child), 0);
    class_setVersion(child, 3);
    CHECK(class_getVersion(child) == 3 && class_getVersion(parent) == 0);

    Parent *object = [Child new];
    CHECK_STRING(object_getClassName(object), "Child");
    CHECK(!object_isClass(object) && object_isClass((id)child) && !object_isClass(nil));
    CHECK_EQUAL([object kind], 2);
    CHECK(object_setClass(object, parent) == child);
    CHECK_EQUAL([object kind], 1);
    [object release];

    CHECK_STRING(class_getName(Nil), "nil");
    CHECK(!class_getSuperclass(Nil) && !class_isMetaClass(Nil) && !class_getInstanceSize(Nil));
    CHECK(!object_getClass(nil) && !object_setClass(nil, child));
    CHECK(!class_respondsToSelector(Nil, @selector(kind)) && !class_getInstanceMethod(Nil, @selector(kind)));
}
