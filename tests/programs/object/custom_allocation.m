// The compiler turns +alloc into a runtime call, which must still send +initialize and reach any
// +alloc, +allocWithZone: or -init of the class's own, compiled in or added later.
//! needs: apple
#include "test.h"

@interface Initializes : NSObject @end
@implementation Initializes
+ (void)initialize { say("+initialize"); }
@end

@interface Allocs : NSObject @end
@implementation Allocs
+ (id)alloc { return say("+alloc"), [super alloc]; }
- (id)init { return say("-init"), [super init]; }
@end

@interface Zoned : NSObject @end
@implementation Zoned
+ (id)allocWithZone:(struct _NSZone *)zone { return say("+allocWithZone:"), [super allocWithZone:zone]; }
@end

@interface Later : NSObject @end
@implementation Later @end
@interface LaterChild : Later @end
@implementation LaterChild @end

@implementation NSObject (Swizzled)
+ (id)loudAlloc { return say("swizzled +alloc"), [self loudAlloc]; }
@end

static id refuse(id self, SEL _cmd) { return say("added +allocWithZone:"), nil; }

int main(void) {
    [[Initializes alloc] release];
    [[[Allocs alloc] init] release];
    [[Zoned alloc] release];
    [[Zoned allocWithZone:NULL] release];
    [[Zoned new] release];

    [[[LaterChild alloc] init] release];
    class_addMethod(object_getClass([Later class]), @selector(allocWithZone:), (IMP)refuse, "@@:^v");
    CHECK([[LaterChild alloc] init] == nil);

    method_exchangeImplementations(class_getClassMethod([NSObject class], @selector(alloc)),
                                   class_getClassMethod([NSObject class], @selector(loudAlloc)));
    [[Initializes alloc] release];
}
