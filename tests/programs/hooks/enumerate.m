// objc_enumerateClasses filters one image's classes, and realizes none whose name does not fit.
//! needs: apple blocks
//! plugin: ../images/extra.m
#include <objc/oxobjc.h>

#include "test.h"

@protocol Round
@end

@interface Shape : NSObject
@end
@implementation Shape
@end

@interface Circle : Shape <Round>
@end
@implementation Circle
@end

@interface Coin : Circle
@end
@implementation Coin
@end

@interface Wheel : NSObject
@end
@implementation Wheel
@end
@interface Wheel (Rolling) <Round>
@end
@implementation Wheel (Rolling)
@end

static void list(const char *title, const void *image, const char *prefix, Protocol *protocol,
                 Class superclass) {
    printf("%s:", title);
    objc_enumerateClasses(image, prefix, protocol, superclass, ^(Class cls, BOOL *stop) {
        printf(" %s", class_getName(cls));
    });
    putchar('\n');
}

int main(void) {
    list("prefix", NULL, "C", nil, Nil);
    CHECK_EQUAL(oxobjc_getClassState("Wheel") & OXOBJC_CLASS_REALIZED, 0);
    list("subclasses", NULL, NULL, nil, [Shape class]);
    list("conforming", NULL, NULL, @protocol(Round), Nil);
    list("all three", NULL, "Co", @protocol(Round), [Shape class]);
    list("plug-in", load_plugin("extra"), NULL, nil, Nil);

    Class made = objc_allocateClassPair([Shape class], "Made", 0);
    list("allocated", OBJC_DYNAMIC_CLASSES, NULL, nil, Nil);
    objc_registerClassPair(made);
    list("registered", OBJC_DYNAMIC_CLASSES, NULL, nil, Nil);

    __block int calls = 0;
    objc_enumerateClasses(NULL, NULL, nil, Nil, ^(Class cls, BOOL *stop) { *stop = ++calls == 2; });
    CHECK_EQUAL(calls, 2);
}
