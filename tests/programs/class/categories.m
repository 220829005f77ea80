// The category linked last wins, on both sides. The methods that it shadows remain, after it.
//! object: first.m second.m
#include "categories/thing.h"

@implementation Thing
- (const char *)name { return "class"; }
+ (const char *)name { return "class"; }
@end

static void say_methods(const char *side, Class cls) {
    Method *methods = class_copyMethodList(cls, NULL);
    for (Method *method = methods; *method; method++) {
        if (sel_isEqual(method_getName(*method), @selector(name))) {
            const char *(*name)(id, SEL) = (void *)method_getImplementation(*method);
            say("%sname from %s", side, name(nil, @selector(name)));
        }
    }
    free(methods);
}

int main(void) {
    Thing *thing = [Thing new];
    CHECK_STRING([thing name], "Second");
    CHECK_STRING([Thing name], "Second");
    CHECK_STRING([thing onlyInFirst], "First");
    CHECK([thing selfFromSuper] == thing);
    CHECK(class_conformsToProtocol([Thing class], @protocol(Named)));
    say_methods("-", [Thing class]);
    say_methods("+", object_getClass((id)[Thing class]));
    [thing release];
}
