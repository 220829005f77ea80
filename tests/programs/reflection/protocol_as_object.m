// A protocol answers as an NSObject does, whichever ABI defined it.
#include "test.h"

@protocol Object
- (id)self;
- (id)retain;
- (Class)class;
- (BOOL)isKindOfClass:(Class)cls;
- (BOOL)isMemberOfClass:(Class)cls;
- (BOOL)respondsToSelector:(SEL)selector;
@end

int main(void) {
    id<Object> protocols[] = {(id)@protocol(Object), (id)objc_getProtocol("NSObject"), (id)objc_allocateProtocol("Made")};
    for (int i = 0; i < 3; i++) {
        id<Object> protocol = protocols[i];
        CHECK([protocol self] == protocol && [protocol retain] == protocol);
        CHECK([protocol class] == object_getClass(protocol));
        CHECK([protocol isKindOfClass:objc_getClass("Protocol")] && [protocol isMemberOfClass:objc_getClass("Protocol")]);
        CHECK([protocol isKindOfClass:objc_getClass("NSObject")]);
        CHECK(![protocol isKindOfClass:objc_getClass("NSConstantString")] && ![protocol isKindOfClass:Nil]);
        CHECK([protocol respondsToSelector:@selector(class)] && ![protocol respondsToSelector:sel_registerName("absent")]);
    }
    return 0;
}
