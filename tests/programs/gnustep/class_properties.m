// A class's own class properties are its metaclass's, in both of clang's GNUstep ABIs.
//! needs: gnustep|gnustep-1
#include "test.h"

@interface Owner : Root
@property (class, readonly) int total;
@end
@implementation Owner
+ (int)total { return 0; }
@end

int main(void) {
    CHECK(!class_getProperty([Owner class], "total"));
    objc_property_t total = class_getProperty(object_getClass([Owner class]), "total");
    CHECK_STRING(property_getAttributes(total), "Ti,R");
}
