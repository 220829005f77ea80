// Optional methods and properties of protocols, compiled and made at run time.
//! needs: modern !modules
#include "test.h"

@protocol Base @end

@protocol Compiled <Base>
@property int count;
@optional
- (void)maybe;
@end

static void check_members(Protocol *protocol) {
    CHECK(protocol_conformsToProtocol(protocol, @protocol(Base)));
    CHECK_STRING(protocol_getMethodDescription(protocol, @selector(maybe), NO, YES).types, "v16@0:8");
    CHECK(!protocol_getMethodDescription(protocol, @selector(maybe), YES, YES).name);
    CHECK_STRING(property_getAttributes(protocol_getProperty(protocol, "count", YES, YES)), "Ti");
    CHECK(!protocol_getProperty(protocol, "count", YES, NO));
    unsigned count;
    free(protocol_copyPropertyList(protocol, &count));
    CHECK_EQUAL(count, 1);
}

int main(void) {
    check_members(@protocol(Compiled));

    CHECK(!objc_allocateProtocol("Compiled"));
    Protocol *made = objc_allocateProtocol("Made");
    protocol_addProtocol(made, @protocol(Base));
    protocol_addMethodDescription(made, @selector(maybe), "v16@0:8", NO, YES);
    protocol_addProperty(made, "count", &(objc_property_attribute_t){"T", "i"}, 1, YES, YES);
    CHECK(!objc_getProtocol("Made"));
    objc_registerProtocol(made);
    CHECK(objc_getProtocol("Made") == made);
    check_members(made);
}
