// A Foundation puts blocks under its root class, and may then keep a stack block with -retain.
//! needs: apple|gnustep blocks
//! flags: -fno-objc-convert-messages-to-runtime-calls
#include "tracked.h"

#include <objc/blocks_runtime.h>
#include <objc/objc-arc.h>

@interface FoundationRoot : Root
@end
@implementation FoundationRoot
- (int)answer { return 42; }
- (id)retain { FAIL("a block was counted by its root class"); }
@end

int main(void) {
    id object = [Tracked new];
    id stack = ^{ return object; };
    id heap = Block_copy(stack);

    CHECK(objc_create_block_classes_as_subclasses_of([FoundationRoot class]));
    CHECK(!objc_create_block_classes_as_subclasses_of([Root class]));
    CHECK(class_getSuperclass(objc_getClass("_NSBlock")) == [FoundationRoot class]);
    CHECK_EQUAL([stack answer] + [heap answer], 84);

#if ABI_GNUSTEP
    id copy = objc_retain(stack);
    CHECK(copy != stack);
    objc_release(copy);
#else
    CHECK(objc_retain(stack) == stack);
#endif
    id kept = [stack retain];
    CHECK(kept != stack);
    CHECK(objc_retain(heap) == heap);
    [object release];
    objc_release(heap);
    objc_release(heap);
    CHECK_EQUAL(living(), 1);
    [kept release];
    CHECK_EQUAL(living(), 0);
}
