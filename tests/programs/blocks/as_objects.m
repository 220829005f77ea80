// Stack, heap and global blocks take messages. A global one lies in read-only memory.
//! needs: blocks
#include "tracked.h"

#include <objc/blocks_runtime.h>
#include <objc/objc-arc.h>

@interface Root (Copying)
- (id)copy;
- (id)copyWithZone:(void *)zone;
@end

static char key;

static void stack_and_heap(void) {
    id object = [Tracked new];
    id stack = ^{ return object; };
    CHECK([stack retain] == stack);
    CHECK(objc_retain(stack) == stack);
    [stack release];
    objc_release(stack);

    id heap = [stack copy];
    [object release];
    CHECK(heap != stack);
    CHECK([heap class] != [stack class]);
    CHECK(class_getSuperclass([heap class]) == class_getSuperclass([stack class]));

    // Every way of counting adds to one count.
    CHECK([heap copyWithZone:NULL] == heap);
    CHECK([heap retain] == heap);
    CHECK(objc_retain(heap) == heap);
    CHECK(objc_retainBlock(heap) == heap);
    CHECK_EQUAL([heap retainCount], 5);
    Block_release(heap);
    objc_release(heap);
    [heap release];
    [heap release];
    @autoreleasepool {
        [heap autorelease];
        CHECK_EQUAL(living(), 1);
    }
    CHECK_EQUAL(living(), 0);
}

static void global(void) {
    id block = ^(int number) { return (double)number; };
    CHECK([block copy] == block);
    @autoreleasepool {
        [[block retain] autorelease];
    }
    for (int i = 0; i < 3; i++) {
        [block release];
        objc_release(block);
    }
    objc_setAssociatedObject(block, &key, block, OBJC_ASSOCIATION_RETAIN);
    CHECK(objc_getAssociatedObject(block, &key) == block);
    CHECK(_Block_has_signature(block));
    CHECK_STRING(_Block_signature(block), "d12@?0i8");
}

static void associations(void) {
    id value = [Tracked new];
    id block = Block_copy(^{ return value; });
    CHECK_STRING(_Block_signature(block), "@8@?0");
    objc_setAssociatedObject(block, &key, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    [value release];
    @synchronized(block) {
        CHECK(objc_getAssociatedObject(block, &key) == value);
    }
    Block_release(block);
    CHECK_EQUAL(living(), 0);
}

int main(void) {
    stack_and_heap();
    global();
    associations();
}
