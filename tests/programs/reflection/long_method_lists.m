// Among so many methods, some names hash alike. Each is still found, whether it was sent or
// reflected on first, and the list keeps the winner of a name ahead of the method that it shadows.
//! object: shadow.m
#include "test.h"

#define EIGHT(EACH, n) EACH(n##0) EACH(n##1) EACH(n##2) EACH(n##3) EACH(n##4) EACH(n##5) EACH(n##6) EACH(n##7)
#define SIXTY_FOUR(EACH, n) \
    EIGHT(EACH, n##0) EIGHT(EACH, n##1) EIGHT(EACH, n##2) EIGHT(EACH, n##3) \
    EIGHT(EACH, n##4) EIGHT(EACH, n##5) EIGHT(EACH, n##6) EIGHT(EACH, n##7)
#define FIVE_TWELVE(EACH, n) \
    SIXTY_FOUR(EACH, n##0) SIXTY_FOUR(EACH, n##1) SIXTY_FOUR(EACH, n##2) SIXTY_FOUR(EACH, n##3) \
    SIXTY_FOUR(EACH, n##4) SIXTY_FOUR(EACH, n##5) SIXTY_FOUR(EACH, n##6) SIXTY_FOUR(EACH, n##7)
#define METHOD(octal) -(long)method##octal { return octal; }

enum { COUNT = 1024, SHADOWED = 0123 };

@interface Long : Root @end
@implementation Long
FIVE_TWELVE(METHOD, 00)
FIVE_TWELVE(METHOD, 01)
@end

static SEL selector(int number) {
    char name[32];
    snprintf(name, sizeof name, "method%05o", number);
    return sel_registerName(name);
}

static long call(IMP imp) { return ((long (*)(id, SEL))(void *)imp)(nil, NULL); }

int main(void) {
    Class cls = [Long class];
    for (int i = 0; i < COUNT; i++) {
        Method early = i % 2 ? class_getInstanceMethod(cls, selector(i)) : NULL;
        IMP imp = class_getMethodImplementation(cls, selector(i));
        CHECK_EQUAL(call(imp), i == SHADOWED ? -1 : i);
        CHECK(!early || method_getImplementation(early) == imp);
        CHECK(!class_respondsToSelector(cls, selector(COUNT + i)));
    }

    unsigned count;
    Method *methods = class_copyMethodList(cls, &count);
    CHECK_EQUAL(count, COUNT + 1);
    CHECK(methods[0] == class_getInstanceMethod(cls, selector(SHADOWED)));
    // clang lists methods in the order of their definitions, and gcc in the reverse.
    int is_reversed = call(method_getImplementation(methods[1])) != 0;
    for (int i = 0; i < COUNT; i++) {
        Method method = methods[is_reversed ? COUNT - i : i + 1];
        CHECK_EQUAL(call(method_getImplementation(method)), i);
        CHECK((method == class_getInstanceMethod(cls, selector(i))) == (i != SHADOWED));
    }
    free(methods);
}
