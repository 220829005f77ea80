// Where Base's pools differ from ARC's.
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

#else

static __thread NSThread *exiting;

OX_WRAP("NSThread", "+exit", void, exitThread) {
    exiting = NSThread.currentThread;
    exitThreadOriginal(self, _cmd);
}

// Base pops a thread's open pools wherever its NSThread is freed, which may be on another. The runtime
// drains them as their own thread ends, so only their objects are left to free.
OX_WRAP("NSAutoreleasePool", "+_endThread:", void, endThread, NSThread *thread) {
    NSAutoreleasePool **innermost = OXIvar(thread, "_autorelease_vars");
    while (*innermost && thread != exiting && thread.isFinished) {
        NSAutoreleasePool *pool = *innermost;
        *innermost = *(NSAutoreleasePool **)OXIvar(pool, "_parent");
        object_dispose(pool);
    }
    endThreadOriginal(self, _cmd, thread);
}

#endif
