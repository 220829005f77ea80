// When two launch libraries define one class, the dynamic linker binds both to the first, so one
// address is in two class lists. It is still one class, with one +load.
//! needs: !gcc
//! library: ../duplicate_class/first.m ../duplicate_class/second.m
#include "test.h"

@interface Twin : Root
+ (int)number;
@end

int main(void) {
    CHECK_EQUAL([Twin number], 1);
    CHECK(objc_getClass("Twin") == [Twin class]);
}
