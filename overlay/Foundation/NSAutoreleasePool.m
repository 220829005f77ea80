// Where a Base that keeps its own pools differs from ARC's.
#include "../support.h"

#ifndef OXOBJC_ABI_APPLE

@interface NSAutoreleasePool (BasePrivate)
+ (void)setPoolNumberThreshold:(unsigned)count;
@end

@implementation NSAutoreleasePool (OXApple)

// An exception leaves its pools open until an outer one is drained, so there may be any number.
+ (void)load {
    [self setPoolNumberThreshold:UINT_MAX];
}

@end

// Base learns of a plain pthread here. What that autoreleases with no pool goes when it ends.
OX_WRAP("NSThread", "+_createThreadForCurrentPthread", BOOL, adoptThread) {
    BOOL isNew = adoptThreadOriginal(self, _cmd);
    if (isNew && ![NSThread isMainThread])
        [NSAutoreleasePool new];
    return isNew;
}

#endif
