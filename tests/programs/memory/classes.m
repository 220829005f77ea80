// A million classes made, used and disposed of, and a million swizzles, leave memory flat.
//! needs: counted
#include "resident.h"

@protocol Marked @end

@interface Fixed : Root
- (int)first;
- (int)second;
@end

@implementation Fixed
- (int)first { return 1; }
- (int)second { return 2; }
@end

static int third(id self, SEL selector) { return 3; }

static void make_and_dispose(long number) {
    char name[32];
    snprintf(name, sizeof name, "Made%ld", number);
    Class class = objc_allocateClassPair([Fixed class], name, 0);
    CHECK(class_addIvar(class, "extra", 8, 3, "q"));
    CHECK(class_addMethod(class, @selector(first), (IMP)(void *)third, "i16@0:8"));
    CHECK(class_addProtocol(class, @protocol(Marked)));
    CHECK(class_addProperty(class, "extra", &(objc_property_attribute_t){"T", "q"}, 1));
    objc_registerClassPair(class);
    Fixed *object = [class new];
    objc_setAssociatedObject((id)class, name, object, OBJC_ASSOCIATION_RETAIN);
    objc_setAssociatedObject((id)class, name, nil, OBJC_ASSOCIATION_RETAIN);
    CHECK_EQUAL([object first] + [object second], 5);
    [object release];
    objc_disposeClassPair(class);
}

static Fixed *fixed;

static void swizzle(long number) {
    Method first = class_getInstanceMethod([Fixed class], @selector(first));
    method_exchangeImplementations(first, class_getInstanceMethod([Fixed class], @selector(second)));
    IMP old = class_replaceMethod([Fixed class], method_getName(first), (IMP)(void *)third, "i16@0:8");
    CHECK_EQUAL([fixed first], 3);
    method_setImplementation(first, old);
    CHECK_EQUAL([fixed first], 2 - number % 2);
}

int main(void) {
    // The runtime does the work, so one level of optimization is enough for the full count.
#ifdef __OPTIMIZE__
    enum { CYCLES = 1000000 };
#else
    enum { CYCLES = 10000 };
#endif
    fixed = [Fixed new];
    CHECK_FLAT(make_and_dispose, CYCLES);
    CHECK_FLAT(swizzle, CYCLES);
}
