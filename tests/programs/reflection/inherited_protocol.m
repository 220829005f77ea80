// class_addProtocol refuses what class_conformsToProtocol already grants.
#include "test.h"

@protocol Adopted
@end

@interface Adopter : Root <Adopted>
@end

@implementation Adopter
@end

int main(void) {
    Class made = objc_allocateClassPair([Adopter class], "Made", 0);
    BOOL conformed = class_conformsToProtocol(made, @protocol(Adopted));
#if ABI_APPLE || ABI_GCC
    CHECK(!conformed);
#else
    CHECK(conformed);
#endif
    CHECK_EQUAL(class_addProtocol(made, @protocol(Adopted)), !conformed);
    CHECK(class_conformsToProtocol(made, @protocol(Adopted)) && !class_addProtocol(made, @protocol(Adopted)));
    return 0;
}
