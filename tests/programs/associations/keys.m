// A key is any word, so null and all ones are two keys.
#include "test.h"

int main(void) {
    id owner = [Root new], first = [Root new], second = [Root new];
    objc_setAssociatedObject(owner, NULL, first, OBJC_ASSOCIATION_ASSIGN);
    objc_setAssociatedObject(owner, (void *)-1, second, OBJC_ASSOCIATION_ASSIGN);
    CHECK(objc_getAssociatedObject(owner, NULL) == first);
    CHECK(objc_getAssociatedObject(owner, (void *)-1) == second);
    objc_setAssociatedObject(owner, (void *)-1, nil, OBJC_ASSOCIATION_ASSIGN);
    CHECK(objc_getAssociatedObject(owner, NULL) == first);
    [owner release];
    [first release];
    [second release];
}
