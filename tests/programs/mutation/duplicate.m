// A duplicate shares the original's ivars and metaclass, and has its own copy of every method.
#include "test.h"

@protocol Marked
@end

@interface Original : Root <Marked> {
    long value;
}
- (int)number;
+ (int)classNumber;
@end
@implementation Original
- (int)number { return 1; }
+ (int)classNumber { return 5; }
@end

@interface Original (More)
- (int)more;
@end
@implementation Original (More)
- (int)more { return 2; }
@end

static int nine(id self, SEL _cmd) { return 9; }

static int allocations;
static id counted_alloc(Class self, SEL _cmd) {
    allocations++;
    return class_createInstance(self, 0);
}

static void subclasses_of_a_duplicate_hear_of_class_methods(Class original, Class copy) {
    Class heir = objc_allocateClassPair(copy, "Heir", 0);
    objc_registerClassPair(heir);
    CHECK_EQUAL([heir classNumber], 5);
    method_setImplementation(class_getClassMethod(original, @selector(classNumber)), (IMP)nine);
    CHECK_EQUAL([heir classNumber], 9);

    object_dispose([heir alloc]);
    class_addMethod(object_getClass(original), @selector(alloc), (IMP)counted_alloc, "@16@0:8");
    object_dispose([copy alloc]);
    object_dispose([heir alloc]);
    CHECK_EQUAL(allocations, 2);
}

static void an_original_outlives_its_duplicate(void) {
    Class made = objc_allocateClassPair([Original class], "Made", 0);
    objc_registerClassPair(made);
    Class copy = objc_duplicateClass(made, "MadeCopy", 0);
    objc_disposeClassPair(made);
    CHECK(objc_getClass("Made") == made);
    CHECK_EQUAL([copy classNumber], 9);
}

int main(void) {
    Class original = [Original class];
    class_setVersion(original, 3);
    Class copy = objc_duplicateClass(original, "Copy", sizeof(long));
    CHECK(copy != original && objc_getClass("Copy") == copy);
    CHECK_STRING(class_getName(copy), "Copy");
    CHECK(object_getClass(copy) == object_getClass(original));
    CHECK(class_getSuperclass(copy) == [Root class]);
    CHECK_EQUAL(class_getVersion(copy), 3);
    CHECK_EQUAL(class_getInstanceSize(copy), class_getInstanceSize(original));
    CHECK(class_getInstanceVariable(copy, "value") == class_getInstanceVariable(original, "value"));
    CHECK(class_conformsToProtocol(copy, @protocol(Marked)));
    *(long *)object_getIndexedIvars((id)copy) = -1;

    Original *copied = [copy new], *plain = [Original new];
    CHECK(object_getClass(copied) == copy);
    CHECK_EQUAL([copy classNumber], 5);
    CHECK_EQUAL([copied number] + [copied more], 3);

    method_setImplementation(class_getInstanceMethod(copy, @selector(more)), (IMP)nine);
    CHECK_EQUAL([copied more], 9);
    CHECK_EQUAL([plain more], 2);

    subclasses_of_a_duplicate_hear_of_class_methods(original, copy);
    an_original_outlives_its_duplicate();
}
