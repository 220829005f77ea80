// A property's attribute string and its attribute list say the same, for an _Atomic type too.
//! needs: modern !modules
#include "test.h"

@interface Parent : Root
@property (nonatomic, copy, getter=fetch) id name;
@property _Atomic(int) counter;
@end
@implementation Parent
@synthesize name = _name, counter = _counter;
@end

@interface Child : Parent @end
@implementation Child @end

static void say_property(const char *name) {
    objc_property_t property = class_getProperty([Parent class], name);
    printf("%s: %s is", property_getName(property), property_getAttributes(property));
    unsigned count;
    objc_property_attribute_t *attributes = property_copyAttributeList(property, &count);
    for (unsigned i = 0; i < count; i++) {
        printf(" %s=%s", attributes[i].name, attributes[i].value);
        char *value = property_copyAttributeValue(property, attributes[i].name);
        CHECK_STRING(value, attributes[i].value);
        free(value);
    }
    putchar('\n');
    CHECK(!property_copyAttributeValue(property, "W"));
    free(attributes);
}

int main(void) {
    say_property("name");
    say_property("counter");
    CHECK(!class_copyPropertyList([Child class], NULL));
#if ABI_APPLE
    CHECK(class_getProperty([Child class], "name") == class_getProperty([Parent class], "name"));
#endif

    objc_property_attribute_t attributes[] = {{"T", "d"}, {"R", ""}, {"V", "_added"}};
    CHECK(!class_addProperty([Parent class], "name", attributes, 3));
    CHECK(class_addProperty([Parent class], "added", attributes, 3));
    say_property("added");
    class_replaceProperty([Parent class], "name", attributes, 1);
    say_property("name");
}
