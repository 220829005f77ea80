// Under a Base built for libobjc2, copying a weak variable sends the object nothing.
//! needs: gnustep|gnustep-1
#include "tracked.h"
#include <objc/blocks_runtime.h>
#include <objc/objc-arc.h>

static int retains;

@interface Custom : Tracked @end
@implementation Custom
- (id)retain {
    retains++;
    return objc_retain_fast_np(self);
}
@end

static void weak_copies(void) {
    id object = [Custom new], original, copy;
    objc_initWeak(&original, object);
    objc_copyWeak(&copy, &original);
    objc_destroyWeak(&original);
    CHECK_EQUAL(retains, 0);
    CHECK(objc_loadWeakRetained(&copy) == object);
    objc_release(object);
    objc_release(object);
    CHECK(living() == 0 && !objc_loadWeakRetained(&copy));
    objc_destroyWeak(&copy);
}

int main(void) {
    objc_create_block_classes_as_subclasses_of([Root class]);
    weak_copies();
    return 0;
}
