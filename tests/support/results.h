// Checks that the runtime expects a record where the compiler returns it, and forwards it intact.
#pragma once

#include "record_types.h"

static id target;

@interface Front : Root @end
@implementation Front
- (id)forwardingTargetForSelector:(SEL)selector { return target; }
@end

// Where the result comes from. Its first bytes are a valid long double, and so survive the x87 stack.
static union {
    long double real;
    char bytes[1 << 16];
} source = {1.0L / 3};

#define DEFINE_FOR(T)                                   \
    static T make_##T(void) { return *(T *)&source; }   \
    @interface Maker##T : Root @end                     \
    @implementation Maker##T                            \
    - (T)make##T { return make_##T(); }                 \
    @end

#ifdef __x86_64__
// How many values a function leaves on the x87 stack, or IN_MEMORY.
enum { IN_MEMORY = -1 };

static int observe(void *function, void *first_argument) {
    void *returned = ((void *(*)(void *))function)(first_argument);
    unsigned short status;
    __asm__ volatile("fnstsw %0; fninit" : "=m"(status));
    return first_argument && returned == first_argument ? IN_MEMORY : -(status >> 11) & 7;
}

static void check_place(void *function, const char *encoding) {
    static __typeof__(source) room;
    int place = observe(function, &room);
    SEL selector = sel_registerTypedName(encoding, encoding);
    IMP forwarder = class_getMethodImplementation([Front class], selector);
    int in_memory = forwarder != class_getMethodImplementation([Front class], @selector(untyped));
    int expected = in_memory ? IN_MEMORY : observe((void *)objc_msg_lookup(nil, selector), NULL);
    if (expected != place)
        FAIL("%s is returned in place %d, not %d", encoding, place, expected);
}
#else
#define check_place(function, encoding)
#endif

#define CHECK_RECORD(T, offsets)                        \
    {                                                   \
        check_place((void *)make_##T, @encode(T));      \
        target = [Maker##T new];                        \
        id front = [Front new];                         \
        T result = [front make##T];                     \
        CHECK(*(char *)&result == source.bytes[0]);     \
        records_checked++;                              \
    }
