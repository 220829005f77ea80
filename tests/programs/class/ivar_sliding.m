// Subclasses compiled against a smaller superclass move their ivars past the real one, keeping
// the alignment of structs and vectors and the packing of bit-fields.
//! needs: modern
//! library: grown.m
#include "state.h"

typedef float Vector __attribute__((vector_size(16)));
typedef struct {
    char tag;
    double weight;
} Parcel;

@interface Grown : Root {
    char first;
}
- (void)fill;
- (BOOL)isFull;
@end

@interface Slid : Grown {
@public
    char letter;
    unsigned low : 3, high : 13;
    Parcel parcel;
    Vector vector;
}
@end
@implementation Slid @end

@interface SlidFurther : Slid {
@public
    char last;
}
@end
@implementation SlidFurther @end

static size_t offset_of(const char *name) {
    return ivar_getOffset(class_getInstanceVariable([SlidFurther class], name));
}

int main(void) {
    SlidFurther *object = [SlidFurther new];
    object->letter = 'a';
    object->low = 5;
    object->high = 4097;
    object->parcel = (Parcel){'p', 2.5};
    object->vector = (Vector){1, 2, 3, 4};
    object->last = 'z';
    [object fill];
    CHECK(object->letter == 'a' && object->low == 5 && object->high == 4097);
    CHECK(object->parcel.tag == 'p' && object->parcel.weight == 2.5);
    CHECK(object->vector[0] == 1 && object->vector[3] == 4 && object->last == 'z');
    object->low = object->high = object->letter = 0;
    CHECK([object isFull]);

    CHECK(offset_of("letter") >= offset_of("bytes") + 100);
    CHECK_EQUAL(offset_of("parcel") % _Alignof(Parcel), 0);
    CHECK_EQUAL((uintptr_t)&object->vector % _Alignof(Vector), 0);
    CHECK_EQUAL(offset_of("last"), &object->last - (char *)object);
    CHECK(class_getInstanceSize([SlidFurther class]) > offset_of("last"));
    say_state("Slid");
    [object release];
}
