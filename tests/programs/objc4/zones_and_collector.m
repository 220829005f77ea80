// The old calls that take a zone or speak to a collector.
#include <objc/objc-auto.h>

#include "test.h"

int main(void) {
    id object = class_createInstanceFromZone([Root class], 4, NULL);
    strcpy(object_getIndexedIvars(object), "abc");
    id copy = object_copyFromZone(object, 4, objc_collectableZone());
    CHECK(copy != object && object_getClass(copy) == [Root class]);
    CHECK_STRING(object_getIndexedIvars(copy), "abc");
    CHECK(!class_createInstanceFromZone(Nil, 0, NULL) && !object_copyFromZone(nil, 0, NULL));

    objc_start_collector_thread();
    objc_setCollectionRatio(2);
    objc_setCollectionThreshold(1);
    CHECK(!objc_collectingEnabled() && !objc_collectableZone());
    id variable = nil;
    CHECK(objc_assign_threadlocal(copy, &variable) == copy && variable == copy);
    CHECK_EQUAL([copy retainCount], 1);
    object_dispose(object);
    object_dispose(copy);
    return 0;
}
