// While one +initialize runs, another thread can initialize classes, make them, and use the side
// tables of the very class that is being initialized.
#include "threading.h"

static int inner_runs;

@interface Inner : Root @end
@implementation Inner
+ (void)initialize { inner_runs++; }
@end

static void use_the_runtime(void) {
    [Inner class];
    Class made = objc_allocateClassPair([Inner class], "Made", 0);
    objc_registerClassPair(made);
    [made class];

    id outer = (id)objc_getClass("Outer");
    @synchronized(outer) {
        objc_setAssociatedObject(outer, &inner_runs, (id)made, OBJC_ASSOCIATION_ASSIGN);
    }
}

@interface Outer : Root @end
@implementation Outer
+ (void)initialize { run_in_threads(1, use_the_runtime); }
@end

int main(void) {
    CHECK(objc_getAssociatedObject((id)[Outer class], &inner_runs));
    CHECK_EQUAL(inner_runs, 2);
}
