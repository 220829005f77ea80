// Timers, sources, observers and blocks, whether CFRunLoop or NSRunLoop runs the loop, and from any thread.
//! needs: apple-foundation
#include "support/checks.h"
#include "tracked.h"

#include <pthread.h>

// Long enough that a loop which sleeps when it should not fails the test.
static const CFTimeInterval forever = 1000;

static NSMutableString *events;

#define CHECK_EVENTS(expected)        \
    do {                              \
        CHECK_TEXT(events, expected); \
        events.string = @"";          \
    } while (0)

static void note(void *text) {
    [events appendString:text];
}

static void note_schedule(void *info, CFRunLoopRef loop, CFRunLoopMode mode) {
    [events appendFormat:@"+%@", mode];
}

static void note_cancel(void *info, CFRunLoopRef loop, CFRunLoopMode mode) {
    [events appendFormat:@"-%@", mode];
}

static CFRunLoopSourceRef source(CFIndex order, NSString *text) {
    CFRunLoopSourceContext context = {.info = text, .perform = note};
    return (void *)CFAutorelease(CFRunLoopSourceCreate(NULL, order, &context));
}

static CFRunLoopTimerRef timer(CFTimeInterval delay, CFTimeInterval interval, void (^handler)(CFRunLoopTimerRef)) {
    CFAbsoluteTime date = CFAbsoluteTimeGetCurrent() + delay;
    return (void *)CFAutorelease(CFRunLoopTimerCreateWithHandler(NULL, date, interval, 0, 0, handler));
}

static void timers(CFRunLoopRef loop) {
    CFRunLoopMode mode = CFSTR("timers");
    CHECK_EQUAL(CFRunLoopRunInMode(mode, forever, false), kCFRunLoopRunFinished);

    __block int count = 0;
    CFRunLoopTimerRef repeating = timer(0, 0.001, ^(CFRunLoopTimerRef fired) {
        CHECK_OWNED(CFRunLoopCopyCurrentMode(loop), "timers");
        if (++count == 3)
            CFRunLoopRemoveTimer(loop, fired, mode);
    });
    CFRunLoopAddTimer(loop, repeating, mode);
    CHECK(CFRunLoopContainsTimer(loop, repeating, mode) && !CFRunLoopContainsTimer(loop, repeating, CFSTR("other")));
    CHECK_EQUAL(CFRunLoopRunInMode(mode, forever, true), kCFRunLoopRunFinished);
    CHECK(count == 3 && CFRunLoopTimerIsValid(repeating) && !CFRunLoopContainsTimer(loop, repeating, mode));
    CHECK(!CFRunLoopCopyCurrentMode(loop));

    CFRunLoopTimerRef distant = timer(forever, 0, ^(CFRunLoopTimerRef fired) { count++; });
    [NSRunLoop.currentRunLoop addTimer:(NSTimer *)distant forMode:(NSString *)mode];
    CHECK_EQUAL(CFRunLoopRunInMode(mode, 0.01, false), kCFRunLoopRunTimedOut);
    NSTimer *stopper = [NSTimer timerWithTimeInterval:0.001 repeats:NO block:^(NSTimer *fired) { CFRunLoopStop(loop); }];
    CFRunLoopAddTimer(loop, (CFRunLoopTimerRef)stopper, mode);
    CHECK_EQUAL(CFRunLoopRunInMode(mode, forever, false), kCFRunLoopRunStopped);
    CFRunLoopTimerSetNextFireDate(distant, 0);
    [NSRunLoop.currentRunLoop runMode:(NSString *)mode beforeDate:NSDate.distantFuture];
    CHECK(count == 4 && !CFRunLoopTimerIsValid(distant));

    CFRunLoopTimerContext context = {.info = [Tracked new], .retain = CFRetain, .release = CFRelease}, read;
    CFRunLoopTimerRef owner = CFRunLoopTimerCreate(NULL, 0, 5, 0, 0, NULL, &context);
    CFRelease(context.info);
    CFRunLoopTimerGetContext(owner, &read);
    CHECK(read.info == context.info && living() == 1 && CFRunLoopTimerDoesRepeat(owner));
    CFRunLoopTimerInvalidate(owner);
    CHECK_EQUAL(living(), 0);
    CFRelease(owner);
}

static void sources(CFRunLoopRef loop) {
    CFRunLoopMode mode = CFSTR("sources");
    CFRunLoopSourceRef late = source(2, @"2"), early = source(1, @"1");
    CFRunLoopAddSource(loop, late, mode);
    CFRunLoopAddSource(loop, early, mode);
    CHECK_EQUAL(CFRunLoopRunInMode(mode, 0, true), kCFRunLoopRunTimedOut);
    CFRunLoopSourceSignal(late), CFRunLoopSourceSignal(early), CFRunLoopSourceSignal(early);
    CHECK_EQUAL(CFRunLoopRunInMode(mode, forever, true), kCFRunLoopRunHandledSource);
    CHECK_EVENTS("1");
    CHECK([NSRunLoop.currentRunLoop runMode:(NSString *)mode beforeDate:NSDate.distantFuture]);
    CHECK_EVENTS("2");

    [events performSelector:@selector(appendString:) onThread:NSThread.currentThread withObject:@"p" waitUntilDone:NO
                      modes:@[ (id)mode ]];
    CHECK_EQUAL(CFRunLoopRunInMode(mode, forever, true), kCFRunLoopRunHandledSource);
    CHECK_EVENTS("p");

    CFRunLoopRemoveSource(loop, late, mode);
    CFRunLoopPerformBlock(loop, mode, ^{ CFRunLoopSourceInvalidate(early); });
    CHECK_EQUAL(CFRunLoopRunInMode(mode, forever, false), kCFRunLoopRunFinished);
    CHECK(!CFRunLoopContainsSource(loop, early, mode) && !CFRunLoopSourceIsValid(early) && CFRunLoopSourceIsValid(late));

    CFRunLoopSourceContext context = {.schedule = note_schedule, .cancel = note_cancel};
    CFRunLoopSourceRef told = CFRunLoopSourceCreate(NULL, 0, &context);
    CFRunLoopAddSource(loop, told, mode), CFRunLoopAddSource(loop, told, mode);
    CFRunLoopSourceInvalidate(told);
    CHECK_EVENTS("+sources-sources");
    CFRelease(told);
}

static void observers(CFRunLoopRef loop) {
    CFRunLoopMode mode = CFSTR("observers");
    CFRunLoopSourceRef work = source(0, @"work ");
    CFRunLoopObserverRef all = CFRunLoopObserverCreateWithHandler(
        NULL, kCFRunLoopAllActivities, true, 0, ^(CFRunLoopObserverRef observer, CFRunLoopActivity activity) {
            [events appendFormat:@"%d ", (int)activity];
        });
    CFRunLoopObserverRef once = CFRunLoopObserverCreateWithHandler(
        NULL, kCFRunLoopBeforeWaiting, false, 1, ^(CFRunLoopObserverRef observer, CFRunLoopActivity activity) {
            CFRunLoopSourceSignal(work);
            CFRunLoopWakeUp(loop);
        });
    CFRunLoopAddSource(loop, work, mode);
    CFRunLoopRunInMode(mode, 0, false);
    CFRunLoopAddObserver(loop, once, mode);
    CFRunLoopAddObserver(loop, all, mode);
    CHECK_EQUAL(CFRunLoopRunInMode(mode, forever, true), kCFRunLoopRunHandledSource);
    CHECK_EVENTS("1 2 4 32 64 2 4 work 128 ");
    CHECK(!CFRunLoopObserverIsValid(once) && CFRunLoopContainsObserver(loop, all, mode));
    CFRunLoopRemoveObserver(loop, all, mode);
    CFRunLoopRunInMode(mode, 0, false);
    CHECK_EVENTS("");
    CFRelease(all), CFRelease(once);
}

static void nesting(CFRunLoopRef loop) {
    CFRunLoopMode mode = CFSTR("nesting");
    CFRunLoopAddSource(loop, source(0, @""), mode);
    CFRunLoopStop(loop);
    CFRunLoopPerformBlock(loop, CFSTR("never"), ^{ FAIL("the wrong mode"); });
    CFRunLoopPerformBlock(loop, @[ (id)mode ], ^{
        CFRunLoopPerformBlock(loop, mode, ^{ CFRunLoopStop(loop); });
        CHECK_EQUAL(CFRunLoopRunInMode(mode, forever, false), kCFRunLoopRunStopped);
        CFRunLoopPerformBlock(loop, mode, ^{ note(@"outer"), CFRunLoopStop(loop); });
    });
    CHECK_EQUAL(CFRunLoopRunInMode(mode, forever, false), kCFRunLoopRunStopped);
    CHECK_EVENTS("outer");
}

static void common_modes(CFRunLoopRef loop) {
    CFRunLoopSourceRef shared = source(0, @"source ");
    CFRunLoopAddSource(loop, shared, kCFRunLoopCommonModes);
    CFRunLoopAddTimer(loop, timer(0, 0, ^(CFRunLoopTimerRef fired) { note(@"timer "); }), kCFRunLoopCommonModes);
    CFRunLoopAddCommonMode(loop, CFSTR("added"));
    CFRunLoopSourceSignal(shared);
    CFRunLoopRunInMode(CFSTR("added"), forever, true);
    CHECK_EVENTS("timer source ");
    dispatch_async(dispatch_get_main_queue(), ^{ CFRunLoopStop(loop); });
    CHECK_EQUAL(CFRunLoopRunInMode(CFSTR("added"), forever, false), kCFRunLoopRunStopped);
    CHECK(CFRunLoopContainsSource(loop, shared, kCFRunLoopDefaultMode));
    CFRunLoopRemoveSource(loop, shared, kCFRunLoopCommonModes);
    CHECK(!CFRunLoopContainsSource(loop, shared, kCFRunLoopDefaultMode));
    CHECK_EQUAL(CFRunLoopRunInMode(kCFRunLoopCommonModes, forever, false), kCFRunLoopRunFinished);
}

static _Atomic CFRunLoopRef other_loop;
static _Atomic int steps;

static void *serve(void *unused) {
    @autoreleasepool {
        CFRunLoopAddSource(CFRunLoopGetCurrent(), source(0, @""), kCFRunLoopDefaultMode);
        other_loop = (CFRunLoopRef)CFRetain(CFRunLoopGetCurrent());
        CFRunLoopRun();
    }
    return NULL;
}

// Each step must wake a loop that is asleep.
static void await_sleep_after(int step) {
    while (steps < step || !other_loop || !CFRunLoopIsWaiting(other_loop))
        sched_yield();
}

static void other_threads(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, serve, NULL);
    await_sleep_after(0);
    CFRunLoopPerformBlock(other_loop, kCFRunLoopCommonModes, ^{ steps += pthread_equal(pthread_self(), thread); });
    await_sleep_after(1);
    CFRunLoopTimerRef distant = timer(forever, forever, ^(CFRunLoopTimerRef fired) { steps++; });
    CFRunLoopAddTimer(other_loop, distant, kCFRunLoopDefaultMode);
    await_sleep_after(1);
    CFRunLoopTimerSetNextFireDate(distant, CFAbsoluteTimeGetCurrent());
    await_sleep_after(2);
    CFRunLoopTimerInvalidate(distant);
    CHECK(!CFRunLoopTimerIsValid(distant));
    for (int i = 0; i < 2000; i++)
        CFRunLoopPerformBlock(other_loop, kCFRunLoopDefaultMode, ^{ steps++; });
    await_sleep_after(2002);
    CFRunLoopStop(other_loop);
    pthread_join(thread, NULL);
    CFRunLoopWakeUp(other_loop);
    CFRelease(other_loop);
}

int main(void) {
    @autoreleasepool {
        events = [NSMutableString string];
        CFRunLoopRef loop = CFRunLoopGetMain();
        CHECK(loop == CFRunLoopGetCurrent() && loop == NSRunLoop.mainRunLoop.getCFRunLoop);
        timers(loop);
        sources(loop);
        observers(loop);
        nesting(loop);
        common_modes(loop);
        other_threads();
    }
}
