// <objc/objc-abi.h> declares the compiler's calls with their arguments in the right order.
#include <objc/objc-abi.h>

#include "tracked.h"

@interface Box : Tracked {
@public
    id item;
    int generation;
}
@end

@implementation Box
- (id)copyWithZone:(void *)zone {
    Box *copy = [Box new];
    copy->generation = generation + 1;
    return copy;
}
- (id)self { return nil; }
@end

static void assign_doubled(void *to, const void *from) { *(int *)to = 2 * *(const int *)from; }

int main(void) {
    Box *box = [Box new], *value = [Box new];
    ptrdiff_t offset = ivar_getOffset(class_getInstanceVariable([Box class], "item"));
    objc_setProperty(box, NULL, offset, value, YES, 0);
    CHECK(objc_getProperty(box, NULL, offset, NO) == value && [value retainCount] == 2);
    objc_setProperty_atomic_copy(box, NULL, value, offset);
    objc_setProperty_nonatomic_copy(box, NULL, box->item, offset);
    CHECK(((Box *)box->item)->generation == 2 && living() == 3);
    objc_setProperty_nonatomic(box, NULL, value, offset);
    objc_setProperty_atomic(box, NULL, nil, offset);
    CHECK(!box->item && living() == 2 && [value retainCount] == 1);

    int from = 21, to = 0;
    objc_copyStruct(&to, &from, sizeof to, YES, NO);
    CHECK_EQUAL(to, 21);
    objc_copyCppObjectAtomic(&to, &from, assign_doubled);
    CHECK_EQUAL(to, 42);

    struct objc_super sender = {box, [Box class]};
    CHECK(((id(*)(struct objc_super *, SEL))objc_msgSendSuper2)(&sender, @selector(self)) == box);
    [box release];
    [value release];
    return 0;
}
