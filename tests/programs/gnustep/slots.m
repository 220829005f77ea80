// A slot holds until the version moves on. Those for nil and for forwarding are never to be kept.
//! needs: gnustep|gnustep-1
#include "test.h"
#include <objc/hooks.h>

@interface Base : Root
- (int)answer;
@end
@implementation Base
- (int)answer { return 1; }
@end

@interface Derived : Base @end
@implementation Derived @end

static int two(id self, SEL selector) { return 2; }
static int three(id self, SEL selector) { return 3; }
static IMP forward(id receiver, SEL selector) { return (IMP)three; }

int main(void) {
    SEL answer = @selector(answer), missing = sel_registerName("missing");
    Derived *object = [Derived new];
    id receiver = object, nothing = nil;
    uint64_t version = 0;

    struct objc_slot2 *slot = objc_get_slot2([Derived class], answer, &version);
    CHECK((Method)slot == class_getInstanceMethod([Base class], answer));
    CHECK(slot->method == class_getMethodImplementation([Base class], answer));
    CHECK(version != 0 && version == objc_method_cache_version);
    CHECK(objc_slot_lookup_version(&receiver, answer, &version) == slot);
    CHECK(version == objc_method_cache_version);
    CHECK(!objc_get_slot2([Derived class], missing, NULL) && !objc_get_slot([Derived class], missing));

    struct objc_slot *old = objc_get_slot([Derived class], answer);
    CHECK(old->method == slot->method && old->owner == [Base class]);
    CHECK_STRING(old->types, "i16@0:8");

    class_addMethod([Derived class], answer, (IMP)two, "i16@0:8");
    CHECK(version != objc_method_cache_version);
    CHECK(objc_slot_lookup_version(&receiver, answer, &version)->method == (IMP)two);
    CHECK(objc_msg_lookup2(&receiver, answer) == (IMP)two);
    CHECK(objc_msg_lookup_sender(&receiver, answer, nil)->method == (IMP)two);

    struct objc_super above = {object, [Base class]};
    CHECK(objc_slot_lookup_super2(&above, answer) == slot);
    CHECK(objc_slot_lookup_super(&above, answer)->method == slot->method);

    // Another class may come to have the address of one that is disposed of.
    Class brief = objc_allocateClassPair([Base class], "Brief", 0);
    objc_get_slot2(brief, answer, &version);
    objc_disposeClassPair(brief);
    CHECK(version != objc_method_cache_version);

    CHECK(objc_slot_lookup_version(&nothing, answer, &version)->method(nil, answer) == nil);
    CHECK_EQUAL(version, 0);
    __objc_msg_forward2 = forward;
    version = 1;
    CHECK(objc_slot_lookup_version(&receiver, missing, &version)->method == (IMP)three);
    CHECK_EQUAL(version, 0);
    [object release];
}
