// A release too many is reported while the object is being deallocated, which still happens once.
//! needs: counted
#include "tracked.h"
#include <objc/objc-arc.h>

@interface Careless : Tracked @end
@implementation Careless
- (void)dealloc {
    objc_release(self);
    [super dealloc];
}
@end

int main(void) {
    Class class = [Careless class];
    objc_release([class new]);
    objc_release([objc_constructInstance(class, calloc(1, class_getInstanceSize(class))) init]);
    CHECK_EQUAL(living(), 0);
}
