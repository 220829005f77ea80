// A future class is a placeholder that becomes the class when its image is loaded.
//! needs: apple
//! plugin: arrival.m
#include <objc/objc-internal.h>
#include <objc/oxobjc.h>

#include "test.h"

@interface NSObject (Arrival)
+ (Class)referenced;
- (int)number;
- (int)fromCategory;
@end

int main(void) {
    CHECK(objc_getFutureClass("NSObject") == [NSObject class]);

    Class future = objc_getFutureClass("Arrival");
    CHECK(future && future == objc_getFutureClass("Arrival"));
    CHECK(_class_isFutureClass(future));
    CHECK_STRING(class_getName(future), "Arrival");
    CHECK(!objc_getClass("Arrival"));

    load_plugin("arrival");
    CHECK(oxobjc_getClassState("Arrival") & OXOBJC_CLASS_REALIZED);
    CHECK(!_class_isFutureClass(future));
    CHECK(objc_getClass("Arrival") == future);
    CHECK([future referenced] == future);
    id object = [future new];
    CHECK_EQUAL([object number], 1);
    CHECK_EQUAL([object fromCategory], 5);
    [object release];

    Class heir = objc_getClass("Heir");
    CHECK(class_getSuperclass(heir) == future);
    CHECK_EQUAL([object = [heir new] number], 11);
    [object release];
    CHECK(strstr(class_getImageName(future), "arrival.so"));
}
