// A collection of three classes for a for-in loop, which hands them out one at a time.
#include "test.h"

#ifdef __clang__
struct __objcFastEnumerationState {
    unsigned long state;
    id *itemsPtr;
    unsigned long *mutationsPtr;
    unsigned long extra[5];
};
#endif

@interface Collection : Root {
@public
    unsigned long mutations;
}
@end

@implementation Collection
- (unsigned long)countByEnumeratingWithState:(struct __objcFastEnumerationState *)state
                                     objects:(id *)buffer
                                       count:(unsigned long)capacity {
    buffer[0] = (id)[self class];
    state->itemsPtr = buffer;
    state->mutationsPtr = &mutations;
    return state->state++ < 3;
}
@end
