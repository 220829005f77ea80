#include "test.h"

struct Point;

@interface Plotter : Root
+ (int)xOf:(struct Point *)point;
@end

int x_of_opaque_point(struct Point *point) { return [Plotter xOf:point]; }
