// A method that keeps changing is cached in another way, which no program can tell.
#include "test.h"

@interface Base : Root
- (long)first;
- (long)second;
+ (long)kind;
@end
@implementation Base
- (long)first { return 1; }
- (long)second { return 2; }
+ (long)kind { return 3; }
@end

@interface Heir : Base @end
@implementation Heir @end

@interface Late : Heir @end
@implementation Late @end

@interface Overrider : Base @end
@implementation Overrider
- (long)first { return 100 + [super first]; }
@end

typedef long (*Getter)(id, SEL);
static Getter wrapped;

static long seven(id self, SEL selector) { return 7; }
static long eight(id self, SEL selector) { return 8; }
static long wrapper(id self, SEL selector) { return 10 * wrapped(self, selector); }
static IMP const answers[] = {(IMP)(void *)seven, (IMP)(void *)eight};

static void exchanges(void) {
    Base *base = [Base new], *heir = [Heir new], *overrider = [Overrider new];
    Method first = class_getInstanceMethod([Base class], @selector(first));
    Method second = class_getInstanceMethod([Base class], @selector(second));
    for (int round = 0; round < 600; round++) {
        long expected = 1 + round % 2;
        CHECK_EQUAL([base first], expected);
        CHECK_EQUAL([heir first], expected);
        CHECK_EQUAL([heir second], 3 - expected);
        CHECK_EQUAL([overrider first], 100 + expected);
        CHECK(class_getMethodImplementation([Heir class], @selector(first)) == method_getImplementation(first));
#if HAS_GNU
        CHECK(objc_msg_lookup(heir, @selector(first)) == method_getImplementation(first));
#endif
        method_exchangeImplementations(first, second);
    }
    method_exchangeImplementations(first, first);
    CHECK_EQUAL([heir first], 1);

    // What a lookup gave stays what it was, or this would call itself.
    wrapped = (Getter)(void *)class_getMethodImplementation([Heir class], @selector(first));
    method_setImplementation(first, (IMP)(void *)wrapper);
    CHECK_EQUAL([heir first], 10);
    Base *late = [Late new];
    CHECK_EQUAL([late first], 10);

    CHECK(class_addMethod([Heir class], @selector(first), answers[0], "q16@0:8"));
    method_setImplementation(first, answers[1]);
    CHECK_EQUAL([base first], 8);
    CHECK_EQUAL([late first], 7);
    [base release], [heir release], [overrider release], [late release];
}

static void class_methods(void) {
    for (int round = 0; round < 20; round++) {
        class_replaceMethod(object_getClass([Base class]), @selector(kind), answers[round % 2], "q16@0:8");
        CHECK_EQUAL([Late kind], 7 + round % 2);
    }
}

// More methods than have that other way, in classes that come and go.
static void many_classes(void) {
    enum { COUNT = 700 };
    for (int pass = 0; pass < 2; pass++) {
        static Base *objects[COUNT];
        for (int i = 0; i < COUNT; i++) {
            char name[32];
            snprintf(name, sizeof name, "Changing%d", i);
            Class made = objc_allocateClassPair([Base class], name, 0);
            objc_registerClassPair(made);
            objects[i] = [made new];
            for (int round = 0; round <= 8 + (i + pass) % 2; round++) {
                class_replaceMethod(made, @selector(second), answers[round % 2], "q16@0:8");
                CHECK_EQUAL([objects[i] second], 7 + round % 2);
            }
        }
        for (int i = 0; i < COUNT; i++) {
            Class made = object_getClass(objects[i]);
            CHECK_EQUAL([objects[i] second], 7 + (i + pass) % 2);
            [objects[i] release];
            objc_disposeClassPair(made);
        }
    }
    CHECK_EQUAL([Late kind], 8);
}

int main(void) {
    exchanges();
    class_methods();
    many_classes();
}
