// What clang compiles @[] and @{} to for Apple's ABI.
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

id __NSArray0__, __NSDictionary0__;

@implementation NSArray (OXLiterals)

+ (void)load {
    __NSArray0__ = [NSArray new];
    __NSDictionary0__ = [NSDictionary new];
}

@end

#endif
