// Only an addition extends a realized class, and only the side that it is made to.
#include "state.h"

@protocol Marker @end

#define SUBJECT(name) \
    @interface name : Root @end \
    @implementation name \
    - (void)one {} \
    - (void)two {} \
    @end

SUBJECT(Swizzled)
SUBJECT(GainsMethod)
SUBJECT(GainsClassMethod)
SUBJECT(GainsProperty)
SUBJECT(GainsProtocol)

@interface Heir : GainsMethod @end
@implementation Heir @end

static void nothing(id self, SEL _cmd) {}

int main(void) {
    Class swizzled = objc_getClass("Swizzled");
    Method one = class_getInstanceMethod(swizzled, @selector(one));
    method_exchangeImplementations(one, class_getInstanceMethod(swizzled, @selector(two)));
    method_setImplementation(one, (IMP)nothing);
    CHECK(class_replaceMethod(swizzled, @selector(two), (IMP)nothing, "v@:"));
    CHECK(!class_addMethod(swizzled, @selector(one), (IMP)nothing, "v@:"));
    say_state("Swizzled");

    CHECK(objc_getClass("Heir"));
    CHECK(class_addMethod(objc_getClass("GainsMethod"), @selector(three), (IMP)nothing, "v@:"));
    say_state("GainsMethod");
    say_state("Heir");

    Class metaclass = objc_getMetaClass("GainsClassMethod");
    CHECK(class_addMethod(metaclass, @selector(three), (IMP)nothing, "v@:"));
    say_state("GainsClassMethod");

    objc_property_attribute_t type = {"T", "i"};
    CHECK(class_addProperty(objc_getClass("GainsProperty"), "count", &type, 1));
    say_state("GainsProperty");

    CHECK(class_addProtocol(objc_getClass("GainsProtocol"), @protocol(Marker)));
    say_state("GainsProtocol");
}
