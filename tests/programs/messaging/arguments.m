// A miss that runs +initialize or a resolver keeps every argument: in integer registers, in vector
// registers, on the stack, behind a struct-return pointer, and the count for a variadic method.
#include "clobber.h"
#include "test.h"

typedef struct {
    long words[4];
} Large;

#define PARAMETERS                                                                              \
    (long)a :(long)b :(long)c :(long)d :(long)e :(long)f :(double)g :(double)h :(double)i       \
    :(double)j :(double)k :(double)l :(double)m :(double)n :(double)o :(long double)p
#define ARGUMENTS 1 :2 :3 :4 :5 :6 :7 :8 :9 :10 :11 :12 :13 :14 :15 :16
#define CHECK_ARGUMENTS()                                                                       \
    CHECK(a == 1 && b == 2 && c == 3 && d == 4 && e == 5 && f == 6 && g == 7 && h == 8 &&       \
          i == 9 && j == 10 && k == 11 && l == 12 && m == 13 && n == 14 && o == 15 && p == 16)

static int misses;

@interface Taker : Root @end
@implementation Taker
+ (void)initialize {
    misses++;
    clobber_argument_registers();
}
+ (id)plain:PARAMETERS {
    CHECK_ARGUMENTS();
    CHECK_STRING(sel_getName(_cmd), "plain::::::::::::::::");
    return (id)self;
}
+ (Large)large:PARAMETERS {
    CHECK_ARGUMENTS();
    return (Large){{1, 2, 3, (long)self}};
}
+ (double)sum:(int)count, ... {
    va_list terms;
    va_start(terms, count);
    double sum = 0;
    while (count--)
        sum += va_arg(terms, double);
    va_end(terms);
    return sum;
}
@end

@interface Taker (Resolved)
+ (id)resolved:PARAMETERS;
+ (Large)resolvedLarge:PARAMETERS;
@end

static id resolved(id self, SEL _cmd, long a, long b, long c, long d, long e, long f, double g,
                   double h, double i, double j, double k, double l, double m, double n, double o,
                   long double p) {
    CHECK_ARGUMENTS();
    return self;
}

@interface Resolver : Taker @end
@implementation Resolver
+ (BOOL)resolveClassMethod:(SEL)selector {
    Method large = class_getClassMethod(self, @selector(large: : : : : : : : : : : : : : : :));
    IMP imp = strstr(sel_getName(selector), "Large") ? method_getImplementation(large) : (IMP)resolved;
    class_addMethod(object_getClass((id)self), selector, imp, "");
    misses++;
    clobber_argument_registers();
    return YES;
}
@end

@interface SuperSender : Resolver @end
@implementation SuperSender
+ (void)sendToSuper {
    CHECK([super resolved:ARGUMENTS] == (id)self);
    CHECK([super resolvedLarge:ARGUMENTS].words[3] == (long)self);
}
@end

@interface Plain : Taker @end
@implementation Plain @end
@interface Stret : Taker @end
@implementation Stret @end
@interface Variadic : Taker @end
@implementation Variadic @end

int main(void) {
    // The second round hits the caches.
    for (int round = 0; round < 2; round++) {
        CHECK([Plain plain:ARGUMENTS] == (id)[Plain class]);
        CHECK([Stret large:ARGUMENTS].words[3] == (long)[Stret class]);
        CHECK([Variadic sum:9, 1., 2., 3., 4., 5., 6., 7., 8., 9.] == 45);
        [SuperSender sendToSuper];
        CHECK_EQUAL(misses, 8);
    }
}
