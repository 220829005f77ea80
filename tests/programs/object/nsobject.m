// What the built-in NSObject answers, as an instance and as a class.
//! needs: apple
#include "test.h"

@protocol Named @end
@protocol Unused @end

@interface Parent : NSObject <Named> @end
@implementation Parent
- (id)first:(id)a second:(id)b { return b; }
- (id)identity:(id)a { return a; }
- (id)copyWithZone:(struct _NSZone *)zone { return @"copy"; }
- (id)mutableCopyWithZone:(struct _NSZone *)zone { return @"mutable copy"; }
@end

@interface Child : Parent @end
@implementation Child @end

int main(void) {
    Child *child = [Child new], *other = [[Child allocWithZone:NULL] init];
    CHECK_EQUAL(class_getInstanceSize([NSObject class]), sizeof(Class));

    CHECK([child self] == child && [child class] == [Child class] && [Child self] == [Child class]);
    CHECK([child superclass] == [Parent class] && [Child superclass] == [Parent class]);
    CHECK([NSObject superclass] == Nil);
    CHECK([child isEqual:child] && ![child isEqual:other] && ![child isEqual:nil]);
    CHECK([child hash] == [child hash] && [child hash] != [other hash]);
    CHECK(![child isProxy] && [child zone] == NULL);

    CHECK([child isKindOfClass:[Parent class]] && ![child isKindOfClass:[NSConstantString class]]);
    CHECK([child isMemberOfClass:[Child class]] && ![child isMemberOfClass:[Parent class]]);
    CHECK([Child isSubclassOfClass:[Parent class]] && ![Parent isSubclassOfClass:[Child class]]);
    CHECK([Child isKindOfClass:[NSObject class]] && ![Child isKindOfClass:[Child class]]);

    CHECK([child conformsToProtocol:@protocol(Named)] && [Child conformsToProtocol:@protocol(Named)]);
    CHECK([child conformsToProtocol:@protocol(NSObject)]);
    CHECK(![child conformsToProtocol:@protocol(Unused)]);

    SEL identity = @selector(identity:);
    CHECK([child respondsToSelector:identity] && ![Child respondsToSelector:identity]);
    CHECK([Child instancesRespondToSelector:identity] && ![child respondsToSelector:NULL]);
    CHECK([child methodForSelector:identity] == [Parent instanceMethodForSelector:identity]);
    CHECK([Child methodForSelector:@selector(new)] ==
          method_getImplementation(class_getClassMethod([NSObject class], @selector(new))));

    CHECK([child performSelector:@selector(self)] == child);
    CHECK([child performSelector:identity withObject:other] == other);
    CHECK([child performSelector:@selector(first:second:) withObject:nil withObject:other] == other);

    CHECK_STRING([[child copy] UTF8String], "copy");
    CHECK_STRING([[child mutableCopy] UTF8String], "mutable copy");
    CHECK([Child copy] == [Child class]);
    [child release];
    [other release];
}
