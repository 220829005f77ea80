// Ivars stay where they were compiled when the superclass turns out smaller.
//! needs: apple
//! library: shrunk.m
#include "test.h"

@interface Shrunk : Root {
    long removed[4];
}
@end

@interface Heir : Shrunk {
    long own;
}
@end
@implementation Heir @end

int main(void) {
    CHECK_EQUAL(class_getInstanceSize([Shrunk class]), 8);
    CHECK_EQUAL(ivar_getOffset(class_getInstanceVariable([Heir class], "own")), 40);
    CHECK_EQUAL(class_getInstanceSize([Heir class]), 48);
}
