// One object can have methods of its own, unseen by reflection, and its clones inherit them.
//! needs: counted
#include "tracked.h"
#include <malloc.h>
#include <objc/runtime-gnustep.h>

static int initializations;

@interface Plain : Tracked @end
@implementation Plain
+ (void)initialize { initializations++; }
- (int)answer { return 1; }
@end

static int two(id self, SEL selector) { return 2; }
static int three(id self, SEL selector) { return 3; }

static Plain *special_object(void) {
    Plain *object = [Plain new];
    CHECK(object_addMethod_np(object, @selector(answer), (IMP)two, "i16@0:8"));
    return object;
}

static void methods_are_one_objects(void) {
    Plain *ordinary = [Plain new], *special = special_object();
    CHECK([ordinary answer] == 1 && [special answer] == 2);
    CHECK(!object_addMethod_np(special, @selector(answer), (IMP)three, "i16@0:8"));
    CHECK(object_replaceMethod_np(special, @selector(answer), (IMP)three, "i16@0:8") == (IMP)two);
    CHECK_EQUAL([special answer], 3);
    CHECK((object_getClass)(special) == [Plain class]);
    CHECK_STRING(object_getClassName(special), "Plain");
    CHECK_EQUAL(initializations, 1);

    Plain *copy = object_copy(special, 0);
    objc_removeAssociatedObjects(special);
    CHECK([copy answer] == 1 && [special answer] == 3);
    object_dispose(copy);
    [ordinary release];
    [special release];
}

static void clones_inherit(void) {
    static char key;
    Plain *prototype = special_object(), *clone = [object_clone_np(prototype) init];
    CHECK(object_getPrototype_np(clone) == prototype && !object_getPrototype_np(prototype));
    objc_setAssociatedObject(prototype, &key, [Plain class], OBJC_ASSOCIATION_ASSIGN);
    object_replaceMethod_np(prototype, @selector(answer), (IMP)three, "i16@0:8");
    [prototype release];
    CHECK_EQUAL(living(), 2);
    CHECK([clone answer] == 3 && objc_getAssociatedObject(clone, &key) == [Plain class]);
    object_addMethod_np(clone, @selector(answer), (IMP)two, "i16@0:8");
    CHECK([clone answer] == 2 && [prototype answer] == 3);
    object_setClass(clone, [Plain class]);
    [clone release];
}

static void a_hidden_class_with_a_subclass_stays(void) {
    Plain *object = special_object();
    Class observing = objc_allocateClassPair(*(Class *)(void *)object, "Observing", 0);
    objc_registerClassPair(observing);
    [object release];
    Plain *observed = [observing new];
    CHECK_EQUAL([observed answer], 2);
    [observed release];
}

static size_t memory_after(int rounds) {
    for (int i = 0; i < rounds; i++) {
        Plain *object = special_object();
        CHECK_EQUAL([object answer], 2);
        // Its hidden classes go with it even if it has left them.
        for (int times = i % 3; times > 0; times--) {
            object_setClass(object, [Plain class]);
            if (times == 2)
                CHECK(object_addMethod_np(object, @selector(answer), (IMP)three, "i16@0:8"));
        }
        [object release];
    }
    return mallinfo2().uordblks;
}

int main(void) {
    methods_are_one_objects();
    clones_inherit();
    a_hidden_class_with_a_subclass_stays();
    CHECK_EQUAL(living(), 0);
    size_t before = memory_after(100);
    CHECK(memory_after(5000) < before + 5000);
}
