// Under a Foundation built for Apple's ABI there is one NSObject, and the runtime keeps objc4's meanings.
//! needs: apple-foundation blocks
#include "tracked.h"

#include <objc/NSObject.h>
#include <objc/Protocol.h>
#include <objc/objc-arc.h>

@protocol Marked
@end

static int autoreleases, resolutions;

@interface Parent : Tracked <Marked>
@end

@implementation Parent
- (SEL)selector {
    return _cmd;
}
- (id)autorelease {
    autoreleases++;
    return [super autorelease];
}
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    resolutions += selector == @selector(length);
    return NO;
}
@end

@interface Child : Parent
@end

@implementation Child
@end

int main(int count, char **arguments) {
    Class root = [NSObject class];
    CHECK(objc_getClass("NSObject") == root && objc_getClass("NSConstantString") == [@"literal" class]);
    id block = ^{ return count; };
    for (id each in @[ block, @protocol(Marked), @"literal", @1 ])
        CHECK([each isKindOfClass:root] && [each className]);
    CHECK(objc_retain(block) == block && [block performSelector:@selector(retain)] == block);

    @autoreleasepool {
        Child *child = [[Child new] autorelease];
        CHECK_EQUAL(autoreleases, 1);
        CHECK([child selector] == @selector(selector));
        CHECK(method_getName(class_getInstanceMethod([Child class], @selector(selector))) == @selector(selector));
        CHECK(!class_conformsToProtocol([Child class], @protocol(Marked)) && [child conformsToProtocol:@protocol(Marked)]);
        CHECK(![child respondsToSelector:@selector(length)] && ![Child instancesRespondToSelector:@selector(length)]);
        CHECK_EQUAL(resolutions, 1);
        CHECK([Child isKindOfClass:object_getClass([Parent class])] && ![Child isMemberOfClass:[Child class]]);
        CHECK_EQUAL([child sizeOfInstance], sizeof(Class));
    }
    CHECK_EQUAL(living(), 0);

    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    for (int round = 0; round < 2; round++) {
        [NSAutoreleasePool addObject:[Child new]];
        [pool emptyPool];
        CHECK_EQUAL(living(), 0);
    }
    [pool release];

    // A weak variable holds the object itself.
    id object = [NSObject new], weak;
    objc_initWeak(&weak, object);
    CHECK(weak == object);
    [object release];
    CHECK(weak == nil);
}
