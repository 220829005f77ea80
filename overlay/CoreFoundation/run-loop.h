// A CFRunLoop is an NSRunLoop. What Base's lacks is kept beside it, in an OXLoop.
//
// Any thread may use a CFRunLoop, but only its own may touch an NSRunLoop. So each of these objects
// has a lock, which is never held during a call out, and a change for Base is sent to the loop's thread.
#pragma once

#include "bridge.h"

#include <Block.h>

// The `info` of a source, an observer or a timer, which it retains for its own lifetime.
OX_HIDDEN
@interface OXContext : NSObject {
@public
    CFRunLoopObserverContext fields;
}
+ (instancetype)contextWith:(const CFRunLoopObserverContext *)fields;
@end

static inline CFRunLoopObserverContext OXFieldsOf(OXContext *context) {
    return context ? context->fields : (CFRunLoopObserverContext){0};
}

#define OX_BLOCK_CONTEXT(block) \
    &(CFRunLoopObserverContext){.info = block, .retain = (void *)_Block_copy, .release = _Block_release}

// A source or an observer.
OX_HIDDEN
@interface OXCallout : NSObject {
@public
    CFIndex order;
}
- (void)wasAddedTo:(NSRunLoop *)loop mode:(NSString *)mode;
- (void)wasRemovedFrom:(NSRunLoop *)loop mode:(NSString *)mode;
// A source stops a mode from being empty, and an observer does not.
- (BOOL)isSource;
- (BOOL)performIfSignalled;
- (void)observe:(CFRunLoopActivity)activity;
@end

// One call of CFRunLoopRunInMode or -runMode:beforeDate:.
typedef struct OXRun {
    struct OXRun *outer;
    NSString *mode;
    BOOL endsAfterSource, hasHandledSource;
    _Atomic BOOL isStopped;
} OXRun;

OX_HIDDEN
@interface OXLoop : NSObject <RunLoopEvents>

+ (instancetype)of:(NSRunLoop *)loop;

// The mode itself and, if it stands for the common modes, each of them.
- (NSArray *)modesFor:(NSString *)mode;
- (void)add:(OXCallout *)callout toMode:(NSString *)mode;
- (void)remove:(OXCallout *)callout fromMode:(NSString *)mode;
- (void)removeFromAllModes:(OXCallout *)callout;
// In their order.
- (NSArray *)calloutsInMode:(NSString *)mode;

// Makes the change now if this is the loop's thread, and otherwise at the loop's next turn.
- (void)change:(void (^)(void))change;
// Has the loop take another turn before it sleeps again.
- (void)wake;
- (BOOL)isOnItsThread;

// Only for the loop's own thread.
- (void)begin:(OXRun *)run;
- (void)end:(OXRun *)run;
- (void)noteHandledSource;
// Makes the changes that have been sent, and says whether the mode has sources or blocks.
- (BOOL)prepareMode:(NSString *)mode;
// Calls out, sleeps in `poll`, and says whether Base should end its pass.
- (BOOL)turnInMode:(NSString *)mode timeout:(int)milliseconds poll:(BOOL (^)(int milliseconds))poll;

@end

OX_HIDDEN void OXAddCommonTimers(NSRunLoop *loop, NSString *mode);
