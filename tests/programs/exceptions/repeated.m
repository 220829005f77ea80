// A throw that takes a path again finds the right handler, and leaves it the values that it had.
//! flags: -fexceptions
#include <alloca.h>
#include "test.h"

#define NOINLINE __attribute__((noinline))

@interface Near : Root @end
@implementation Near @end
@interface Far : Root @end
@implementation Far @end

static volatile long seed = 3;
static int cleanups;

static NOINLINE long with_stack_arguments(id object, long a, long b, long c, long d, long e, long f, long g) {
    if (object)
        @throw object;
    return a + b + c + d + e + f + g;
}

// Uses every register that a call keeps.
static NOINLINE long busy(id object, int depth) {
    long a = seed, b = seed * 2, c = seed * 3, d = seed * 5, e = seed * 7, f = seed * 11;
    long result = depth ? busy(object, depth - 1) : with_stack_arguments(object, a, b, c, d, e, f, a);
    return (((((result * a) ^ b) * c) ^ d) * e) ^ f;
}

static NOINLINE long with_odd_frame(id object, int size) {
    volatile char *bytes = alloca(size + 1);
    bytes[size] = 1;
    return busy(object, size % 3) + bytes[size];
}

static NOINLINE long with_aligned_frame(id object, int size) {
    _Alignas(64) volatile char bytes[64] = {1};
    return with_odd_frame(object, size) + bytes[0];
}

static void clean(int *unused) { cleanups++; }

static NOINLINE long with_cleanup(id object, int size) {
    __attribute__((cleanup(clean))) int guard = 0;
    return with_odd_frame(object, size) + guard;
}

static NOINLINE long catch_near(id object, int round) {
    long a = seed + round, b = seed * round, c = seed - round, d = seed ^ round, e = seed | round;
    @try {
        switch (round % 4) {
        case 0: return with_odd_frame(object, round);
        case 1: return with_aligned_frame(object, round);
        case 2: return with_cleanup(object, round);
        default: return with_stack_arguments(object, a, b, c, d, e, a, b);
        }
    } @catch (Near *caught) {
        CHECK(caught == object);
        CHECK(a == 3 + round && b == 3 * round && c == 3 - round && d == (3 ^ round) && e == (3 | round));
        return -1;
    }
}

int main(void) {
    id near = [Near new], far = [Far new];
    long caught_near = 0, caught_far = 0;
    for (int round = 0; round < 240; round++) {
        @try {
            caught_near += catch_near(round % 3 ? near : far, round) == -1;
        } @catch (Far *caught) {
            caught_far += caught == far;
        }
    }
    CHECK_EQUAL(caught_near, 160);
    CHECK_EQUAL(caught_far, 80);
    CHECK_EQUAL(cleanups, 60);
    [near release];
    [far release];
}
