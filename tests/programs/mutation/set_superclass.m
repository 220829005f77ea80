// A new superclass takes effect at once, for cached messages and for subclasses.
//! needs: apple
//! object: ../../tracing/metadata/base.m
#include <objc/objc-arc.h>

#include "test.h"

static int retains;

@interface Old : NSObject
@end
@implementation Old
- (int)number { return 1; }
+ (int)number { return 10; }
- (void)onlyOld {}
@end

@interface New : NSObject
@end
@implementation New
+ (void)initialize { say("+initialize %s", class_getName(self)); }
- (int)number { return 2; }
+ (int)number { return 20; }
- (id)retain { return retains++, [super retain]; }
@end

@interface Child : Old
@end
@implementation Child
- (int)viaSuper { return [super number]; }
@end

@interface Grandchild : Child
@end
@implementation Grandchild
@end

// Implemented elsewhere: under a class that it can see, clang makes the offsets constants.
@interface Base : NSObject
@end

@interface Small : Base {
    long own;
}
@end
@implementation Small
@end

@interface Large : NSObject {
    long words[3];
}
@end
@implementation Large
@end

extern char OBJC_CLASS_$_Small;

static int three(id self, SEL _cmd) { return 3; }

int main(void) {
    Grandchild *object = [Grandchild new];
    CHECK_EQUAL([object number] + [object viaSuper] + [Grandchild number], 12);
    CHECK([object respondsToSelector:@selector(onlyOld)]);

    CHECK(class_setSuperclass([Child class], objc_getClass("New")) == [Old class]);
    CHECK_EQUAL([object number] + [object viaSuper] + [Grandchild number], 24);
    CHECK(![object respondsToSelector:@selector(onlyOld)]);
    CHECK([object isKindOfClass:[New class]] && ![object isKindOfClass:[Old class]]);

    objc_release(objc_retain(object));
    CHECK_EQUAL(retains, 1);

    // Later changes reach the class from its new superclass.
    class_replaceMethod([New class], @selector(number), (IMP)three, "i@:");
    CHECK_EQUAL([object number], 3);
    [object release];

    // A class that is not yet realized is laid out under its new superclass.
    class_setSuperclass((Class)&OBJC_CLASS_$_Small, [Large class]);
    CHECK_EQUAL(ivar_getOffset(class_getInstanceVariable([Small class], "own")), 32);
}
