// Describing, reading and writing ivars.
#include "test.h"

@interface Parent : Root {
@public
    signed char letter;
    id partner;
}
@end
@implementation Parent @end

@interface Child : Parent {
@public
    double weight;
}
@end
@implementation Child @end

int main(void) {
    Child *child = [Child new];
    unsigned count;
    Ivar *ivars = class_copyIvarList([Parent class], &count);
    CHECK(count == 2 && ivars[2] == NULL);
    CHECK_STRING(ivar_getName(ivars[0]), "letter");
    CHECK_STRING(ivar_getTypeEncoding(ivars[0]), "c");

    Ivar partner = class_getInstanceVariable([Child class], "partner");
    Ivar weight = class_getInstanceVariable([Child class], "weight");
    CHECK(partner == ivars[1]);
    CHECK_EQUAL(ivar_getOffset(weight), (char *)&child->weight - (char *)child);
    CHECK(!class_getInstanceVariable([Parent class], "weight"));
    free(ivars);

    object_setIvar(child, partner, child);
    CHECK(child->partner == child && object_getIvar(child, partner) == child);
    CHECK_EQUAL([child retainCount], 1);
    CHECK(object_getIvar(nil, partner) == nil && object_getIvar(child, NULL) == nil);
    [child release];
}
