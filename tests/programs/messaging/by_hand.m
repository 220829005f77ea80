// Every sender works on every ABI's classes, with a selector made at run time.
#include "test.h"

// Only x86-64 has a sender for each way of returning.
#ifndef __x86_64__
#define objc_msgSendSuper_stret objc_msgSendSuper
#define objc_msgSend_fpret objc_msgSend
#define method_invoke_stret method_invoke
#endif

typedef struct { long a, b, c, d; } Large;

@interface Parent : Root @end
@implementation Parent
- (long)add:(long)n { return n + 1; }
- (Large)large:(long)n { return (Large){n, 0, 0, 1}; }
- (long double)extended { return 1.5; }
@end

@interface Child : Parent @end
@implementation Child
- (long)add:(long)n { return n + 2; }
- (Large)large:(long)n { return (Large){n, 0, 0, 2}; }
@end

// The detour through a variable keeps gcc from checking the cast against the declaration.
#define CALL(result, function, ...) ({ \
    result (*volatile typed)(void *, const void *, long) = (void *)function; \
    typed(__VA_ARGS__); })

int main(void) {
    id child = [Child new];
    SEL add = sel_registerName("add:"), large = sel_registerName("large:");
    struct objc_super above = {child, [Parent class]};

    for (int round = 0; round < 2; round++) {
        CHECK_EQUAL(CALL(long, objc_msgSend, child, add, 10), 12);
        CHECK_EQUAL(CALL(long, objc_msgSend, nil, add, 10), 0);
        CHECK_EQUAL(CALL(long, objc_msgSendSuper, &above, add, 10), 11);
        CHECK_EQUAL(CALL(Large, objc_msgSend_stret, child, large, 10).d, 2);
        CHECK_EQUAL(CALL(Large, objc_msgSendSuper_stret, &above, large, 10).d, 1);
        CHECK(CALL(long double, objc_msgSend_fpret, child, @selector(extended), 0) == 1.5);
        CHECK(CALL(long double, objc_msgSend_fpret, nil, @selector(extended), 0) == 0);

        CHECK_EQUAL(CALL(long, objc_msg_lookup(child, add), child, add, 10), 12);
        CHECK_EQUAL(CALL(long, objc_msg_lookup(nil, add), nil, add, 10), 0);
        CHECK_EQUAL(CALL(long, objc_msg_lookup_super(&above, add), child, add, 10), 11);
    }

    Method method = class_getInstanceMethod([Parent class], add);
    CHECK_EQUAL(CALL(long, method_invoke, child, method, 10), 11);
    method = class_getInstanceMethod([Parent class], large);
    CHECK_EQUAL(CALL(Large, method_invoke_stret, child, method, 10).a, 10);
    [child release];
}
