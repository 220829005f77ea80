// Ivars use their superclass's tail padding, and reflection never shows two that overlap.
//! needs: gnustep
#include "test.h"

@interface Short : Root {
    short first;
}
@end
@implementation Short @end

@interface Packed : Short {
@public
    char letter;
    unsigned low : 3, middle : 4, high : 9;
    unsigned : 0;
    double weight;
    char tail[0];
}
@end
@implementation Packed @end

static ptrdiff_t offset_of(const char *name) {
    return ivar_getOffset(class_getInstanceVariable([Packed class], name));
}

int main(void) {
    CHECK_EQUAL(offset_of("letter"), offset_of("first") + sizeof(short));
    CHECK_EQUAL(offset_of("middle"), offset_of("low"));
    CHECK(offset_of("high") >= offset_of("low") + sizeof(unsigned));
    CHECK(offset_of("weight") >= offset_of("high") + sizeof(unsigned));
    CHECK_EQUAL(offset_of("weight") % _Alignof(double), 0);
    CHECK_EQUAL(offset_of("tail"), class_getInstanceSize([Packed class]));

    Packed *object = [Packed new];
    object->low = 5, object->middle = 11, object->high = 257, object->weight = -1;
    CHECK(object->low == 5 && object->middle == 11 && object->high == 257);
    CHECK(object->letter == 0 && object->weight == -1);
    [object release];
}
