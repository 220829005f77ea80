// Typed-selector queries know the methods of unrealized classes and the sends that never ran.
// Dispatch goes by name alone, however the types are spelt.
//! needs: gnu
//! object: opaque.m
#include "test.h"

struct Point { int x, y; };

@interface Plotter : Root @end
@implementation Plotter
+ (int)xOf:(struct Point *)point { return point->x; }
@end

@interface Unused : Root @end
@implementation Unused
- (float)neverRealized:(signed char)c { return c; }
@end

@interface Root (Missing)
- (short)neverSent:(double)d;
@end

void never_called(Root *object) { [object neverSent:1]; }

int x_of_opaque_point(struct Point *);

int main(void) {
    CHECK_STRING(sel_getTypeEncoding(sel_getTypedSelector("neverSent:")), "s24@0:8d16");
    CHECK_STRING(sel_getTypeEncoding(sel_getTypedSelector("neverRealized:")), "f20@0:8c16");
    CHECK(sel_getTypedSelector("unheardOf") == NULL);

    SEL untyped = sel_registerName("value"), as_int = sel_registerTypedName("value", "i16@0:8");
    CHECK(sel_getTypeEncoding(untyped) == NULL);
    CHECK_STRING(sel_getTypeEncoding(as_int), "i16@0:8");
    CHECK(sel_isEqual(untyped, as_int));
    CHECK(sel_registerTypedName("value", "i16@0:8") == as_int);
    CHECK(sel_getTypedSelector("value") == as_int);

    CHECK(sel_registerTypedName("value", "d16@0:8") != as_int);
    CHECK(sel_getTypedSelector("value") == NULL);
    unsigned count;
    free(sel_copyTypedSelectorList("value", &count));
    CHECK_EQUAL(count, 3);

    struct Point point = {3, 4};
    CHECK_EQUAL([Plotter xOf:&point], 3);
    CHECK_EQUAL(x_of_opaque_point(&point), 3);
}
