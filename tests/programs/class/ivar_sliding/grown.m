#include "test.h"

@interface Grown : Root {
    char first;
    char bytes[100];
}
@end

@implementation Grown
- (void)fill { memset(bytes, 0x55, sizeof bytes); }
- (BOOL)isFull {
    for (size_t i = 0; i < sizeof bytes; i++)
        if (bytes[i] != 0x55)
            return NO;
    return YES;
}
@end
