// Once -dealloc has begun, weak references read nil and a weak store of the object stores nil.
#include "tracked.h"
#include <objc/objc-arc.h>

static id earlier, stored, copied;

@interface Dying : Tracked @end
@implementation Dying
- (void)dealloc {
    CHECK(objc_loadWeakRetained(&earlier) == nil);
    CHECK(objc_storeWeak(&stored, self) == nil && stored == nil);
    id fresh;
    CHECK(objc_initWeak(&fresh, self) == nil && fresh == nil);
    objc_copyWeak(&copied, &earlier);
    CHECK(objc_loadWeakRetained(&copied) == nil);
    [super dealloc];
}
@end

int main(void) {
    [[Dying new] release];

    id dying = [Dying new];
    objc_storeWeak(&earlier, dying);
    objc_storeWeak(&stored, (id)[Dying class]);
    [dying release];
    CHECK(living() == 0 && earlier == nil && copied == nil);
}
