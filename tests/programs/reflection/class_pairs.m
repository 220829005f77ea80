// A class made at run time has ivars, methods and subclasses like any other. Once it is disposed
// of, its name is free again.
#include "tracked.h"

@interface Root (Made)
- (double)weight;
+ (int)generation;
@end

static int generation;

static double get_weight(id self, SEL _cmd) {
    Ivar weight = class_getInstanceVariable(object_getClass(self), "weight");
    return *(double *)((char *)self + ivar_getOffset(weight));
}

static int get_generation(id self, SEL _cmd) { return generation; }

static void make_use_and_dispose(void) {
    char name[] = "Made";
    Class made = objc_allocateClassPair([Tracked class], name, 32);
    name[0] = 'F';
    CHECK(made && !objc_lookUpClass("Made"));
    CHECK(class_addIvar(made, "letter", 1, 0, "c") && class_addIvar(made, "weight", 8, 3, "d"));
    CHECK(!class_addIvar(made, "letter", 1, 0, "c"));
    CHECK(class_addMethod(made, @selector(weight), (IMP)get_weight, "d@:"));
    CHECK(class_addMethod(object_getClass((id)made), @selector(generation), (IMP)get_generation, "i@:"));
    objc_registerClassPair(made);

    CHECK(objc_getClass("Made") == made && !objc_allocateClassPair(Nil, "Made", 0));
    CHECK(!class_addIvar(made, "late", 1, 0, "c"));
    CHECK_EQUAL(ivar_getOffset(class_getInstanceVariable(made, "weight")), 16);
    CHECK_EQUAL(class_getInstanceSize(made), 24);
    memset(object_getIndexedIvars((id)made), 0xff, 32);

    Class heir = objc_allocateClassPair(made, "Heir", 0);
    objc_registerClassPair(heir);
    Root *object = [heir new];
    ((double *)object)[2] = 2.5;
    CHECK([object weight] == 2.5);
    CHECK_EQUAL([heir generation], generation);
    [object release];
    CHECK_EQUAL(living(), 0);

    objc_disposeClassPair(heir);
    objc_disposeClassPair(made);
    CHECK(!objc_lookUpClass("Made"));
}

int main(void) {
    for (generation = 0; generation < 3; generation++)
        make_use_and_dispose();

    Class root = objc_allocateClassPair(Nil, "MadeRoot", 0);
    class_addMethod(root, @selector(generation), (IMP)get_generation, "i@:");
    objc_registerClassPair(root);
    CHECK(class_getSuperclass(object_getClass((id)root)) == root);
    CHECK_EQUAL([root generation], 3);

    CHECK(!objc_allocateClassPair(Nil, "Tracked", 0));
    CHECK(!class_addIvar([Tracked class], "late", 1, 0, "c"));
}
