// The calls that stand for a message run the class's own method, and accept nil.
#include <objc/objc-internal.h>

#include "test.h"

static id stand_in;
static unsigned long stated_count;

@interface Mask : Root
@end

@implementation Mask
+ (id)new { return stand_in; }
- (id)self { return stand_in; }
- (Class)class { return [Root class]; }
- (BOOL)isKindOfClass:(Class)cls { return cls == Nil; }
- (BOOL)respondsToSelector:(SEL)selector { return sel_isEqual(selector, @selector(absent)) ? YES : NO; }
- (unsigned long)retainCount { return stated_count; }
@end

int main(void) {
    stand_in = objc_opt_new([Root class]);
    CHECK(object_getClass(stand_in) == [Root class] && objc_opt_self(stand_in) == stand_in);
    CHECK(objc_opt_class(stand_in) == [Root class] && objc_opt_class([Mask class]) == [Mask class]);
    CHECK(objc_isUniquelyReferenced(stand_in));
    CHECK(!objc_isUniquelyReferenced([stand_in retain]));

    id mask = objc_alloc_init([Mask class]);
    CHECK(object_getClass(mask) == [Mask class]);
    CHECK(objc_opt_new([Mask class]) == stand_in && objc_opt_self(mask) == stand_in);
    CHECK(objc_opt_class(mask) == [Root class]);
    CHECK(objc_opt_isKindOfClass(mask, Nil) && !objc_opt_isKindOfClass(mask, [Mask class]));
    CHECK(objc_opt_respondsToSelector(mask, @selector(absent)));
    CHECK(!objc_opt_respondsToSelector(mask, @selector(self)));
    CHECK(!objc_isUniquelyReferenced(mask));
    stated_count = 1;
    CHECK(objc_isUniquelyReferenced(mask));

    CHECK(!objc_opt_new(Nil) && !objc_opt_self(nil) && !objc_opt_class(nil));
    CHECK(!objc_opt_isKindOfClass(nil, Nil) && !objc_opt_respondsToSelector(nil, @selector(self)));
    CHECK(!objc_isUniquelyReferenced(nil));
    object_dispose(mask);
    return 0;
}
