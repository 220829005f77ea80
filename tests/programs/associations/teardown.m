// Values outlive the owner's -dealloc. A value's -dealloc may use associations, and those that it
// adds to the dying owner are released too.
//! needs: counted
#include "tracked.h"

static char key, late_key;
static id owner;

@interface Clinger : Tracked {
@public
    int generation;
}
@end

static void attach_clinger(const void *key, int generation) {
    Clinger *clinger = [Clinger new];
    clinger->generation = generation;
    objc_setAssociatedObject(owner, key, clinger, OBJC_ASSOCIATION_RETAIN);
    [clinger release];
}

@implementation Clinger
- (void)dealloc {
    say("value %d", generation);
    if (generation < 3)
        attach_clinger(&late_key, generation + 1);
    [super dealloc];
}
@end

@interface Owner : Root @end
@implementation Owner
- (void)dealloc {
    say("owner, with %d value", living());
    [super dealloc];
}
@end

int main(void) {
    owner = [Owner new];
    attach_clinger(&key, 0);
    [owner release];
    CHECK_EQUAL(living(), 0);
}
