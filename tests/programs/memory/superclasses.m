// Moving a class back and forth between two superclasses leaves memory flat, and its caches right.
#include "resident.h"

@interface Left : Root
@end
@implementation Left
- (int)side { return 0; }
+ (int)side { return 0; }
- (void)onlyLeft {}
@end

@interface Right : Root
@end
@implementation Right
- (int)side { return 1; }
+ (int)side { return 1; }
@end

@interface Moved : Left
@end
@implementation Moved
@end

@interface Below : Moved
@end
@implementation Below
@end

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

static Below *object;

static void move(long turn) {
    int side = turn % 2;
    class_setSuperclass([Moved class], side ? [Right class] : [Left class]);
    CHECK([object side] == side && [Below side] == side);
    CHECK_EQUAL(class_respondsToSelector([Below class], @selector(onlyLeft)), !side);
}

int main(void) {
    object = [Below new];
    CHECK_FLAT(move, 20000);
    return 0;
}
