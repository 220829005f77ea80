// Object, Protocol and NXConstantString are there for gcc's code to subclass, extend and message.
//! needs: gcc
#include "test.h"
#include <objc/NXConstStr.h>
#include <objc/Protocol.h>
#include <objc/runtime-gnustep.h>

@protocol Marker @end

@interface Heir : Object @end
@implementation Heir @end

@interface Object (Naming)
- (const char *)className;
@end
@implementation Object (Naming)
- (const char *)className { return object_getClassName(self); }
@end

@interface Protocol (Naming)
- (const char *)protocolName;
@end
@implementation Protocol (Naming)
- (const char *)protocolName { return protocol_getName(self); }
@end

static const char *own_name(id self, SEL _cmd) { return "own"; }

int main(void) {
    Heir *heir = class_createInstance(objc_getClass("Heir"), 0);
    CHECK([heir class] == objc_getClass("Heir"));
    CHECK([heir isEqual:heir] && ![heir isEqual:nil]);
    CHECK_STRING([heir className], "Heir");
    CHECK(object_addMethod_np(heir, @selector(className), (IMP)own_name, "r*16@0:8"));
    CHECK([heir class] == objc_getClass("Heir"));
    object_dispose(heir);

    CHECK_STRING([@protocol(Marker) className], "Protocol");
    CHECK_STRING([@protocol(Marker) protocolName], "Marker");

    CHECK_STRING([@"literal" className], "NXConstantString");
    CHECK_STRING([@"literal" cString], "literal");
    CHECK_EQUAL([@"literal" length], 7);
}
