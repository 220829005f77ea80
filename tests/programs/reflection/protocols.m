// Protocols are objects that describe methods and incorporate each other.
#include "test.h"

@protocol Base
- (int)required;
+ (void)shared;
@end

@protocol Derived <Base>
- (void)more;
@end

@protocol Unrelated @end

@interface Adopter : Root <Derived> @end
@implementation Adopter
- (int)required { return 0; }
+ (void)shared {}
- (void)more {}
@end

int main(void) {
    Protocol *base = @protocol(Base), *derived = @protocol(Derived), *unrelated = @protocol(Unrelated);
    CHECK_STRING(object_getClassName((id)base), "Protocol");
    CHECK([(id)base class] == objc_getClass("Protocol"));
    CHECK_STRING(protocol_getName(base), "Base");
    CHECK(protocol_isEqual(objc_getProtocol("Base"), base) && !protocol_isEqual(base, derived));
    CHECK(!objc_getProtocol("Missing"));
    CHECK(protocol_conformsToProtocol(derived, base) && protocol_conformsToProtocol(base, base));
    CHECK(!protocol_conformsToProtocol(base, derived));

    unsigned count;
    Protocol **list = protocol_copyProtocolList(derived, &count);
    CHECK(count == 1 && protocol_isEqual(list[0], base) && !list[1]);
    free(list);

    CHECK_STRING(protocol_getMethodDescription(base, @selector(required), YES, YES).types, "i16@0:8");
    CHECK(!protocol_getMethodDescription(base, @selector(required), YES, NO).name);
    CHECK(!protocol_getMethodDescription(base, @selector(required), NO, YES).name);
    struct objc_method_description *methods = protocol_copyMethodDescriptionList(base, YES, NO, &count);
    CHECK(count == 1 && sel_isEqual(methods[0].name, @selector(shared)) && !methods[1].name);
    free(methods);

    Class adopter = [Adopter class];
    CHECK(class_conformsToProtocol(adopter, base) && !class_conformsToProtocol(adopter, unrelated));
    CHECK(!class_addProtocol(adopter, base) && class_addProtocol(adopter, unrelated));
    list = class_copyProtocolList(adopter, &count);
    CHECK(count == 2 && protocol_isEqual(list[0], unrelated) && protocol_isEqual(list[1], derived));
    free(list);

    int found = 0;
    list = objc_copyProtocolList(&count);
    for (unsigned i = 0; i < count; i++)
        found += protocol_isEqual(list[i], base);
    CHECK_EQUAL(found, 1);
    free(list);
}
