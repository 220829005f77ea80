// A property's attribute list agrees with its string, even for _Atomic types and C++ templates.
//! needs: modern
#include "test.h"

template <class A, class B> struct Pair { A first; B second; };

@interface Sample : Root
@property _Atomic(int) counter;
@property (nonatomic) Pair<int, short> pair;
@property (nonatomic, readonly, getter=isReady) int ready;
@property (retain) Sample *next;
@end

@implementation Sample
@end

static void describe(const char *name) {
    objc_property_t property = class_getProperty([Sample class], name);
    CHECK(property);
    unsigned count;
    objc_property_attribute_t *list = property_copyAttributeList(property, &count);
    printf("%s:", name);
    for (unsigned index = 0; index < count; index++) {
        printf(" %s[%s]", list[index].name, list[index].value);
        char *value = property_copyAttributeValue(property, list[index].name);
        CHECK_STRING(value, list[index].value);
        free(value);
    }
    putchar('\n');
    CHECK(count ? !list[count].name && !list[count].value : !list);
    CHECK(!property_copyAttributeValue(property, "W"));
    CHECK(!property_copyAttributeValue(property, NULL));

    // The list makes the same string again.
    char copy[32];
    snprintf(copy, sizeof copy, "%sCopy", name);
    CHECK(class_addProperty([Sample class], copy, list, count));
    CHECK_STRING(property_getAttributes(class_getProperty([Sample class], copy)),
                 property_getAttributes(property));
    free(list);
}

int main() {
    describe("counter");
    describe("pair");
    describe("ready");
    describe("next");

    objc_property_attribute_t added[] = {{"T", "i"}, {"dropped", NULL}, {"long", "name"}};
    CHECK(class_addProperty([Sample class], "added", added, 3));
    describe("added");
    CHECK(class_addProperty([Sample class], "bare", NULL, 0));
    describe("bare");

    unsigned count = 1;
    CHECK(!property_copyAttributeList(NULL, &count) && count == 0);
    CHECK(!property_copyAttributeValue(NULL, "T"));
}
