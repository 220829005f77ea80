// Metadata that is in no image's list, as Swift makes for each use of a generic class.
//! needs: apple
#include "apple_records.h"

CLASS_RECORD(Generic, "Generic", NSObject, SWIFT_BIT, NULL);
CLASS_RECORD(Base, "Base", NSObject, 0, NULL);
CLASS_RECORD(Derived, "Derived", Base, 0, NULL);

int main(void) {
    CHECK(!objc_getClass("Generic"));
    Class generic = relocated(&Generic_class);
    CHECK(_objc_realizeClassFromSwift(generic, NULL) == generic);
    CHECK(objc_getClass("Generic") == generic);
    CHECK([[[generic new] autorelease] isMemberOfClass:generic]);

    // The older call reads a pair in the same way, and slides it past its superclass.
    objc_image_info info = {0, 0};
    Base_ro.instance_size = 32;
    Derived_ro.instance_size = 16;
    CHECK(!objc_getClass("Base"));
    CHECK(objc_readClassPair(AS_CLASS(Base_class), &info) == objc_getClass("Base"));
    Class derived = objc_readClassPair(AS_CLASS(Derived_class), &info);
    CHECK(derived && is_realized("Derived"));
    CHECK_EQUAL(class_getInstanceSize(derived), 40);
    CHECK([derived superclass] == AS_CLASS(Base_class));
}
