// A class can be given a subclass's metaclass and then its own again, as mocking libraries do.
// Its class methods are still found and changed meanwhile, whether or not they had been used.
#include "test.h"

@interface Real : Root @end
@implementation Real
static int initializations;
+ (void)initialize { initializations++; }
+ (long)used { return 1; }
+ (long)unused { return 2; }
+ (long)mocked { return 3; }
@end

static int allocations;

static long ten(id self, SEL _cmd) { return 10; }

static void nothing(id self, SEL _cmd) {}

static id counting_alloc(Class self, SEL _cmd) {
    allocations++;
    return class_createInstance(self, 0);
}

int main(void) {
    CHECK_EQUAL([Real used], 1);
    [[[Real alloc] init] release];
    Class real = [Real class], mock = objc_allocateClassPair(real, "Mock", 0);
    objc_registerClassPair(mock);
    Class mocking = object_getClass((id)mock);
    class_addMethod(mocking, @selector(mocked), (IMP)ten, "q@:");
    class_addMethod(mocking, @selector(alloc), (IMP)counting_alloc, "@@:");
    class_addMethod(mocking, @selector(initialize), (IMP)nothing, "v@:");

    Class own = object_setClass((id)real, mocking);
    CHECK([Real used] == 1 && [Real unused] == 2 && [Real mocked] == 10);
    CHECK(method_getImplementation(class_getClassMethod(real, @selector(mocked))) == (IMP)ten);
    [[[Real alloc] init] release];
    CHECK_EQUAL(allocations, 1);
    class_replaceMethod(own, @selector(used), (IMP)ten, "q@:");
    CHECK_EQUAL([Real used], 10);

    // The mock's +initialize keeps the real one from running for a subclass that is made meanwhile.
    Class partial = objc_allocateClassPair(real, "Partial", 0);
    objc_registerClassPair(partial);
    [partial class];
    CHECK_EQUAL(initializations, 1);

    object_setClass((id)real, own);
    objc_disposeClassPair(mock);
    CHECK([Real used] == 10 && [Real unused] == 2 && [Real mocked] == 3);
}
