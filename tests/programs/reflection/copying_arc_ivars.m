// object_copy retains the strong ivars and registers the weak ones, under a superclass that grew.
//! needs: counted modern !modules
//! object: holder.m
//! library: ../../class/ivar_sliding/grown.m
#include "copying_arc_ivars/holder.h"
#include "tracked.h"

int main(void) {
    Holder *original = [Holder new];
    id value = [Tracked new];
    original.strong = original.weak = value;
    [value release];

    Holder *copy = object_copy(original, 0);
    [original release];
    CHECK_EQUAL(living(), 1);
    @autoreleasepool {
        CHECK(copy.strong == value && copy.weak == value);
    }
    copy.strong = nil;
    CHECK(living() == 0 && copy.weak == nil);
    [copy release];
}
