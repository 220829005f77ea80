// ARC copies blocks by itself, moves __block variables, and zeroes weak references to blocks.
//! needs: arc blocks
#include "tracked.h"

typedef id (^Getter)(void);

@interface Owner : Root
@property(copy) Getter getter;
@end
@implementation Owner
@end

static void weak_references(void) {
    __weak Getter weak_block, weak_global;
    @autoreleasepool {
        id object = [Tracked new];
        Owner *owner = [Owner new];
        owner.getter = ^{ return object; };
        weak_block = owner.getter;
        Getter global = ^id { return nil; };
        weak_global = global;
        CHECK(weak_block() == object);
    }
    CHECK(weak_block == nil);
    CHECK(weak_global != nil);
    CHECK_EQUAL(living(), 0);
}

static void captured_weak_references(void) {
    Getter by_value, by_reference;
    @autoreleasepool {
        __attribute__((objc_precise_lifetime)) id object = [Tracked new];
        __weak id weak = object;
        __block __weak id variable = object;
        by_value = ^{ return weak; };
        by_reference = ^{ return variable; };
        CHECK(by_value() == object && by_reference() == object);
    }
    CHECK(by_value() == nil && by_reference() == nil);
}

static void a_block_that_refers_to_itself(void) {
    @autoreleasepool {
        __block id object = [Tracked new];
        __block int (^countdown)(int) = ^(int n) { return n && object ? 1 + countdown(n - 1) : 0; };
        CHECK_EQUAL(countdown(5), 5);
        countdown = nil;
    }
    CHECK_EQUAL(living(), 0);
}

static __weak id dying_block;

@interface Witness : Tracked
@end
@implementation Witness
- (void)dealloc { CHECK(dying_block == nil); }
@end

static void a_dying_block_reads_as_nil(void) {
    @autoreleasepool {
        id witness = [Witness new];
        __attribute__((objc_precise_lifetime)) id block = ^{ return witness; };
        dying_block = block;
        CHECK(dying_block == block);
        witness = nil;
    }
    CHECK_EQUAL(living(), 0);
}

int main(void) {
    weak_references();
    captured_weak_references();
    a_block_that_refers_to_itself();
    a_dying_block_reads_as_nil();
}
