// For GCC's runtime, protocols descend from Object, which lacks what collections send.
#include "../support.h"

#ifndef OXOBJC_ABI_APPLE

#pragma clang diagnostic ignored "-Wdeprecated-declarations"

@interface OXProtocols : NSObject
@end

@implementation OXProtocols

+ (void)load {
    class_setSuperclass(objc_lookUpClass("Protocol"), objc_lookUpClass("NSObject"));
}

@end

#endif
