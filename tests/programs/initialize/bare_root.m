// A root class has no +initialize but one that it defines or is given.
#include "test.h"

static int by_added_method, by_subclass;

#define ROOT(Name)                                                           \
    __attribute__((objc_root_class)) @interface Name { Class isa; } @end     \
    @implementation Name +(void)use {} @end

ROOT(Bare)
ROOT(Given)

@interface Bare (Undefined)
+ (void)initialize;
@end

@interface Polite : Bare
@end

@implementation Polite
+ (void)initialize {
    [super initialize];
    by_subclass++;
}
@end

static void initialize(id self, SEL selector) { by_added_method++; }

static unsigned class_methods(Class cls) {
    unsigned count;
    free(class_copyMethodList(object_getClass((id)cls), &count));
    return count;
}

int main(void) {
    [Polite use];
    CHECK(by_subclass == 1 && class_methods(objc_getClass("Bare")) == 1);
    CHECK(!class_getClassMethod(objc_getClass("Bare"), @selector(initialize)));

    Class made = objc_allocateClassPair(Nil, "Made", 0);
    CHECK_EQUAL(class_methods(made), 0);
    Class roots[] = {made, objc_getClass("Given")};
    for (int i = 0; i < 2; i++)
        CHECK(class_addMethod(object_getClass((id)roots[i]), @selector(initialize), (IMP)initialize, "v16@0:8"));
    objc_registerClassPair(made);
    [Given use];
    CHECK_EQUAL(by_added_method, 1);
    return 0;
}
