// A missing method is offered to the class's resolver, on either side, until one is added.
#include "test.h"

static int seven(id self, SEL _cmd) { return 7; }

static BOOL resolve(Class cls, const char *side, SEL selector) {
    if (strncmp(sel_getName(selector), "lazy", 4) != 0)
        return NO;
    say("resolving %s%s", side, sel_getName(selector));
    return class_addMethod(cls, selector, (IMP)seven, "i@:");
}

@interface Lazy : Root @end
@implementation Lazy
+ (void)initialize { say("initializing"); }
+ (BOOL)resolveInstanceMethod:(SEL)selector { return resolve(self, "-", selector); }
+ (BOOL)resolveClassMethod:(SEL)selector { return resolve(object_getClass((id)self), "+", selector); }
@end

@interface Lazy (Resolved)
- (int)lazyInstance;
+ (int)lazyClass;
@end

int main(void) {
    CHECK_EQUAL([Lazy lazyClass] + [Lazy lazyClass], 14);
    Lazy *lazy = [Lazy new];
    CHECK_EQUAL([lazy lazyInstance] + [lazy lazyInstance], 14);
    CHECK(class_getInstanceMethod([Lazy class], @selector(lazyMethod)));
    CHECK(class_getClassMethod([Lazy class], @selector(lazyClassMethod)));
    CHECK(class_getMethodImplementation([Lazy class], @selector(lazyCode)) == (IMP)seven);
    CHECK(!class_getInstanceMethod([Lazy class], @selector(declined)));
    [lazy release];
}
