// A miss keeps the whole of each vector register, which holds LANES doubles, and nil clears it.
#include "clobber.h"
#include "test.h"

typedef double Wide __attribute__((vector_size(LANES * sizeof(double))));

static Wide wide(int n) {
    Wide lanes = {0};
    for (int lane = 0; lane < LANES; lane++)
        lanes[lane] = n + 10 * lane;
    return lanes;
}

@interface Adder : Root @end
@implementation Adder
+ (void)initialize { clobber_argument_registers(); }
+ (Wide)add:(Wide)a :(Wide)b :(Wide)c :(Wide)d :(Wide)e :(Wide)f :(Wide)g :(Wide)h {
    Wide all[] = {a, b, c, d, e, f, g, h};
    for (int n = 0; n < 8; n++)
        for (int lane = 0; lane < LANES; lane++)
            CHECK(all[n][lane] == wide(n)[lane]);
    return a + h;
}
@end

// Returns as code does that has no vzeroupper. Only assembly can be sure of that.
__attribute__((naked)) static void fill_every_lane(void) {
    __asm__(".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
#if LANES == 8
            "vpternlogd $255, %zmm\\n, %zmm\\n, %zmm\\n\n"
#else
            "vcmptrueps %ymm\\n, %ymm\\n, %ymm\\n\n"
#endif
            ".endr\n mov next_receiver(%rip), %rax\n ret");
}

__attribute__((used)) static id next_receiver;

// Calls `function` with no upper lane in use, so that the vector argument is all zeroes.
__attribute__((naked)) static int send_zeroes(void *receiver, SEL selector, void *function) {
    __asm__("vzeroall\n jmp *%rdx");
}

static int is_zero(id self, SEL _cmd, Wide lanes) { return !memcmp(&lanes, &(Wide){0}, sizeof lanes); }

static Class new_class(Class superclass, const char *dirty_class_method) {
    static char name[] = "A";
    name[0]++;
    Class class = objc_allocateClassPair(superclass, name, 0);
    objc_registerClassPair(class);
    class_addMethod(object_getClass((id)class), sel_registerName(dirty_class_method), (IMP)fill_every_lane, "v@:");
    return class;
}

static void unused_lanes_stay_zero(void) {
    SEL check = @selector(isZero:), missing = @selector(missing:);
    Class base = new_class([Root class], "unused");
    class_addMethod(object_getClass((id)base), check, (IMP)is_zero, "i@:");
    CHECK(send_zeroes(new_class(base, "initialize"), check, (void *)objc_msgSend));

    Class above = new_class(base, "initialize");
    void *pair[] = {above, object_getClass((id)above)};
    CHECK(send_zeroes(pair, check, dlsym(RTLD_DEFAULT, "objc_msgSendSuper")));

    next_receiver = (id)base;
    CHECK(send_zeroes(new_class([Root class], "forwardingTargetForSelector:"), check, (void *)objc_msgSend));

    objc_setForwardHandler((void *)is_zero, NULL);
    CHECK(send_zeroes(new_class(base, "resolveClassMethod:"), missing, (void *)objc_msgSend));
}

static void nil_clears_every_lane(void) {
    id volatile nobody = nil;
    Wide sum = [nobody add:wide(1) :wide(1) :wide(2) :wide(3) :wide(4) :wide(5) :wide(6) :wide(7)];
    CHECK(is_zero(nil, NULL, sum));
    void *ways[] = {(void *)objc_msgSend, (void *)_objc_msgForward, (void *)objc_msg_lookup(nil, @selector(any))};
    for (int way = 0; way < 3; way++) {
        Wide (*volatile send)(id, SEL, Wide) = ways[way];
        CHECK(is_zero(nil, NULL, send(nil, @selector(any), wide(1))));
    }
}

int main(void) {
    unused_lanes_stay_zero();
    nil_clears_every_lane();
    for (int round = 0; round < 2; round++) {
        Wide sum = [Adder add:wide(0) :wide(1) :wide(2) :wide(3) :wide(4) :wide(5) :wide(6) :wide(7)];
        CHECK(sum[0] == 7 && sum[LANES - 1] == 7 + 20 * (LANES - 1));
    }
}
