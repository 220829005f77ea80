// To Base, NSRunLoopCommonModes is just one more mode, which nothing runs in. It drains the main
// queue only in the default mode, and only if the main thread was the first to ask for its loop.
#include "../support.h"

@implementation NSRunLoop (OXCommonModes)

- (NSArray *)ox_commonModes {
    if (self != NSRunLoop.mainRunLoop)
        return @[ NSDefaultRunLoopMode ];
    return @[ NSDefaultRunLoopMode, @"NSModalPanelRunLoopMode", @"NSEventTrackingRunLoopMode" ];
}

@end

static BOOL isCommon(NSString *mode) {
    return mode != NSDefaultRunLoopMode && [mode isEqual:NSRunLoopCommonModes];
}

OX_WRAP("NSRunLoop", "-addTimer:forMode:", void, addTimer, NSTimer *timer, NSString *mode) {
    if (!isCommon(mode))
        return addTimerOriginal(self, _cmd, timer, mode);
    for (NSString *each in [self ox_commonModes])
        addTimerOriginal(self, _cmd, timer, each);
}

OX_WRAP("NSRunLoop", "-addEvent:type:watcher:forMode:", void, addEvent, void *data, RunLoopEventType type,
        id watcher, NSString *mode) {
    if (!isCommon(mode))
        return addEventOriginal(self, _cmd, data, type, watcher, mode);
    for (NSString *each in [self ox_commonModes])
        addEventOriginal(self, _cmd, data, type, watcher, each);
}

OX_WRAP("NSRunLoop", "-removeEvent:type:forMode:all:", void, removeEvent, void *data, RunLoopEventType type,
        NSString *mode, BOOL all) {
    if (!isCommon(mode))
        return removeEventOriginal(self, _cmd, data, type, mode, all);
    for (NSString *each in [self ox_commonModes])
        removeEventOriginal(self, _cmd, data, type, each, all);
}

OX_WRAP("NSRunLoop", "-performSelector:target:argument:order:modes:", void, perform, SEL selector, id target,
        id argument, NSUInteger order, NSArray *modes) {
    if ([modes containsObject:NSRunLoopCommonModes]) {
        NSMutableSet *all = [NSMutableSet setWithArray:modes];
        [all addObjectsFromArray:[self ox_commonModes]];
        [all removeObject:NSRunLoopCommonModes];
        modes = all.allObjects;
    }
    performOriginal(self, _cmd, selector, target, argument, order, modes);
}

#ifdef OXOBJC_ABI_APPLE

#include <stdatomic.h>

@interface NSObject (GSMainQueueDrainer)
+ (void *)mainQueueFileDescriptor;
@end

@implementation NSRunLoop (OXMainQueue)

// The loop does not retain a watcher, and this one is for good.
- (void)ox_drainMainQueueInMode:(NSString *)mode {
    Class drainer = objc_getClass("GSMainQueueDrainer");
    [self addEvent:[drainer mainQueueFileDescriptor] type:ET_RDESC watcher:[drainer new] forMode:mode];
}

@end

OX_WRAP("NSRunLoop", "+_runLoopForThread:", NSRunLoop *, loopFor, NSThread *thread) {
    static _Atomic BOOL drains;
    NSRunLoop *loop = loopForOriginal(self, _cmd, thread);
    if (!drains && (thread ?: NSThread.currentThread).isMainThread && !atomic_exchange(&drains, YES)) {
        @autoreleasepool {
            [loop ox_drainMainQueueInMode:NSRunLoopCommonModes];
        }
    }
    return loop;
}

#endif
