// Flushing the caches has a resolver that declined a selector asked about it again.
//! needs: apple
#include "test.h"

static int asked;

@interface Lazy : NSObject
@end
@implementation Lazy
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    asked += selector == @selector(missing);
    return NO;
}
@end

static int ask_twice(void) {
    CHECK(!class_respondsToMethod([Lazy class], @selector(missing)));
    CHECK(class_lookupMethod([Lazy class], @selector(missing)) == (IMP)_objc_msgForward);
    return asked;
}

int main(void) {
    CHECK_EQUAL(ask_twice(), 1);
    _objc_flush_caches([NSObject class]);
    CHECK_EQUAL(ask_twice(), 2);
    _objc_flush_caches(Nil);
    CHECK_EQUAL(ask_twice(), 3);
}
