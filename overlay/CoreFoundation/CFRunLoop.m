// Running a loop. Base does the work, and these are the places at which it lets an OXLoop in.
#include "run-loop.h"

// The one place where Base sleeps.
OX_WRAP("GSRunLoopCtxt", "-pollUntil:within:", BOOL, pollMode, int timeout, NSArray *contexts) {
    NSRunLoop *loop = NSRunLoop.currentRunLoop;
    return [[OXLoop of:loop] turnInMode:loop.currentMode timeout:timeout poll:^(int milliseconds) {
        return pollModeOriginal(self, _cmd, milliseconds, contexts);
    }];
}

// This decides whether a mode is empty. It may fire a timer, which may add a source.
OX_WRAP("NSRunLoop", "-limitDateForMode:", NSDate *, limitDate, NSString *mode) {
    OXLoop *state = [OXLoop of:self];
    [state prepareMode:mode];
    return limitDateOriginal(self, _cmd, mode) ?: [state prepareMode:mode] ? NSDate.distantFuture : nil;
}

OX_WRAP("NSRunLoop", "-_checkPerformers:", BOOL, perform, id context) {
    BOOL any = performOriginal(self, _cmd, context);
    if (any)
        [[OXLoop of:self] noteHandledSource];
    return any;
}

static void during(NSRunLoop *loop, OXRun *run, void (^body)(void)) {
    OXLoop *state = [OXLoop of:loop];
    @try {
        [state begin:run];
        body();
    } @finally {
        [state end:run];
    }
}

OX_WRAP("NSRunLoop", "-runMode:beforeDate:", BOOL, runMode, NSString *mode, NSDate *deadline) {
    __block BOOL hadInputs;
    during(self, &(OXRun){.mode = mode, .endsAfterSource = YES}, ^{
        hadInputs = runModeOriginal(self, _cmd, mode, deadline);
    });
    return hadInputs;
}

// 0 if the run goes on.
static CFRunLoopRunResult runOnePass(NSRunLoop *loop, OXRun *run, CFAbsoluteTime deadline) {
    @autoreleasepool {
        NSDate *date = [NSDate dateWithTimeIntervalSinceReferenceDate:deadline];
        BOOL hadInputs = runModeOriginal(loop, @selector(runMode:beforeDate:), run->mode, date);
        if (run->isStopped)
            return kCFRunLoopRunStopped;
        if (run->endsAfterSource && run->hasHandledSource)
            return kCFRunLoopRunHandledSource;
        if (!hadInputs)
            return kCFRunLoopRunFinished;
        return CFAbsoluteTimeGetCurrent() >= deadline ? kCFRunLoopRunTimedOut : 0;
    }
}

CFRunLoopRunResult CFRunLoopRunInMode(CFRunLoopMode mode, CFTimeInterval seconds, Boolean returnAfterSource) {
    NSRunLoop *loop = (id)CFRunLoopGetCurrent();
    OXRun *run = &(OXRun){.mode = (NSString *)mode, .endsAfterSource = returnAfterSource != 0};
    CFAbsoluteTime deadline = CFAbsoluteTimeGetCurrent() + fmax(seconds, 0);
    __block CFRunLoopRunResult result = 0;
    during(loop, run, ^{
        while (!result)
            result = runOnePass(loop, run, deadline);
    });
    return result;
}

void CFRunLoopRun(void) {
    CFRunLoopRunInMode(kCFRunLoopDefaultMode, 1e10, false);
}

CFRunLoopRef CFRunLoopGetCurrent(void) {
    return (CFRunLoopRef)NSRunLoop.currentRunLoop;
}

CFRunLoopRef CFRunLoopGetMain(void) {
    return (CFRunLoopRef)NSRunLoop.mainRunLoop;
}

@implementation NSRunLoop (OXCoreFoundation)

- (CFRunLoopRef)getCFRunLoop {
    return (CFRunLoopRef)self;
}

- (void)performInModes:(NSArray *)modes block:(void (^)(void))block {
    CFRunLoopPerformBlock((CFRunLoopRef)self, modes, block);
}

- (void)performBlock:(void (^)(void))block {
    CFRunLoopPerformBlock((CFRunLoopRef)self, kCFRunLoopDefaultMode, block);
}

@end
