// A class can refuse weak loads, and weak stores, which then store nil.
//! needs: counted
#include "test.h"
#include <objc/objc-arc.h>

static BOOL allows = YES;

@interface Shy : Root @end
@implementation Shy
- (BOOL)allowsWeakReference { return allows; }
- (BOOL)retainWeakReference { return allows && [self retain]; }
@end

int main(void) {
    id shy = [Shy new], weak, refused;
    CHECK(objc_initWeak(&weak, shy) == shy);
    CHECK(objc_loadWeakRetained(&weak) == shy);
    CHECK_EQUAL([shy retainCount], 2);
    [shy release];

    allows = NO;
    CHECK(objc_loadWeakRetained(&weak) == nil);
    CHECK(objc_initWeak(&refused, shy) == nil && refused == nil);
    [shy release];
    CHECK(weak == nil);
}
