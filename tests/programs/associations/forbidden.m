// A class can forbid associations with a flag of its read-only record. Subclasses inherit it.
//! needs: apple
//! signal: SIGABRT
#include "test.h"

@interface Sealed : Root @end
@implementation Sealed @end
@interface SealedChild : Sealed @end
@implementation SealedChild @end

// Only Swift's compiler sets the flag, so it is set here before the class is realized.
extern struct {
    void *isa, *superclass, *cache, *vtable;
    uint32_t *flags;
} sealed_record __asm__("OBJC_CLASS_$_Sealed");

int main(void) {
    *sealed_record.flags |= 1 << 10;
    id object = [SealedChild new];
    CHECK(objc_getAssociatedObject(object, "key") == nil);
    say("reading is allowed");
    objc_setAssociatedObject(object, "key", object, OBJC_ASSOCIATION_ASSIGN);
}
