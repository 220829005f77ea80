// Which queries send +initialize is up to each class's own runtime.
#include "test.h"

static int initializations, resolutions;

__attribute__((objc_root_class))
@interface Declining {
    Class isa;
}
@end

@implementation Declining
+ (BOOL)resolveClassMethod:(SEL)selector { return resolutions++, NO; }
+ (BOOL)resolveInstanceMethod:(SEL)selector { return NO; }
+ (void)use {}
- (void)present {}
@end

#define FRESH(Name)                             \
    @interface Name : Declining                 \
    @end                                        \
    @implementation Name                        \
    +(void)initialize { initializations++; }    \
    @end

FRESH(ClassMiss)
FRESH(InstanceMiss)
FRESH(Responding)

#define INITIALIZES(query) (initializations = 0, (void)(query), initializations)

int main(void) {
#if ABI_APPLE
    enum { CLASS_MISS = 1, INSTANCE_MISS = 1, RESPONDING = 0 };
#elif ABI_GCC
    enum { CLASS_MISS = 0, INSTANCE_MISS = 1, RESPONDING = 1 };
#else
    enum { CLASS_MISS = 0, INSTANCE_MISS = 0, RESPONDING = 0 };
#endif
    SEL absent = sel_registerName("absent");
    CHECK_EQUAL(INITIALIZES(class_getClassMethod(objc_getClass("ClassMiss"), absent)), CLASS_MISS);
    CHECK_EQUAL(INITIALIZES(class_getInstanceMethod(objc_getClass("InstanceMiss"), absent)), INSTANCE_MISS);
    CHECK_EQUAL(INITIALIZES(class_respondsToSelector(objc_getClass("Responding"), @selector(present))), RESPONDING);

    // Once the class is in use, every runtime asks its resolver.
    [ClassMiss use];
    resolutions = 0;
    CHECK(!class_getClassMethod(objc_getClass("ClassMiss"), sel_registerName("absentToo")));
    CHECK_EQUAL(resolutions, 1);
    return 0;
}
