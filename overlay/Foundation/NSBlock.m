// The name by which Apple's code knows the class of blocks.
#include "../support.h"

#pragma clang diagnostic ignored "-Wdeprecated-declarations"

@interface NSBlock : NSObject
@end

@implementation NSBlock

+ (void)load {
    Class blocks = objc_lookUpClass("_NSBlock");
    if (blocks)
        class_setSuperclass(blocks, self);
}

- (void)invoke {
    ((void (^)(void))self)();
}

@end
