//! needs: arc
#include "test.h"

// Both runs are longer than one byte of a layout can say.
@interface Row : NSObject {
    long padding[17];
    id cells[20];
}
@end
@implementation Row
- (void)fillWith:(id)value {
    for (int index = 0; index < 20; index++)
        cells[index] = value;
}
@end
