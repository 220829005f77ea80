// On the Apple ABI an exception keeps its object alive until the last handler ends.
//! needs: apple
#include "shared/errors.h"

__attribute__((objc_root_class))
@interface Uncounted
@end
@implementation Uncounted
@end

static NOINLINE void throw_and_release(void) {
    id error = [Error new];
    @try {
        @throw error;
    } @finally {
        [error release];
    }
}

int main(void) {
    @try {
        throw_and_release();
    } @catch (Error *error) {
        CHECK_EQUAL(errors_freed, 0);
    }
    CHECK_EQUAL(errors_freed, 1);

    id uncounted = class_createInstance(objc_getClass("Uncounted"), 0);
    @try {
        throw_object(uncounted);
    } @catch (Uncounted *caught) {
        step('c');
    }
    CHECK_STEPS("c");
    object_dispose(uncounted);
}
