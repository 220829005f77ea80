// object_copy retains each element of an array of strong references.
//! needs: apple
//! object: row.m
#include <objc/objc-internal.h>

#include "test.h"

@interface NSObject (Row)
- (void)fillWith:(id)value;
@end

int main(void) {
    Class cls = objc_getClass("Row");
    Ivar cells = class_getInstanceVariable(cls, "cells");
    CHECK_EQUAL(_class_getIvarMemoryManagement(cls, cells), objc_ivar_memoryStrong);

    id row = [cls new], value = [NSObject new];
    [row fillWith:value];
    id copy = object_copy(row, 0);
    CHECK_EQUAL([value retainCount], 41);
    [copy release];
    [row release];
    CHECK_EQUAL([value retainCount], 1);
}
