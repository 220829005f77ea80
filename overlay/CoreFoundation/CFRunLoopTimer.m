// A CFRunLoopTimer is an NSTimer. Base cannot say which modes have one, nor take it out, so each has a schedule.
//! flags: -fobjc-weak
#include "run-loop.h"

OX_BRIDGE(CFRunLoopTimer, NSTimer)

OX_HIDDEN
@interface OXTimerSchedule : NSObject {
@public
    __weak NSRunLoop *loop;
    // The timer's block owns it.
    __weak OXContext *context;
    // The lock guards this.
    NSMutableSet *modes;
}
@end

@implementation OXTimerSchedule

- (void)dealloc {
    [modes release];
    [super dealloc];
}

@end

static char scheduleKey, commonTimersKey;

// Until a timer has been removed from some loop, there are none to look for.
static _Atomic BOOL anyWasRemoved;

static OXTimerSchedule *scheduleOf(NSTimer *timer) {
    OXTimerSchedule *schedule = objc_getAssociatedObject(timer, &scheduleKey);
    if (!schedule) {
        schedule = [OXTimerSchedule new];
        schedule->modes = [NSMutableSet new];
        objc_setAssociatedObject(timer, &scheduleKey, schedule, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        [schedule release];
    }
    return schedule;
}

static BOOL isScheduled(NSTimer *timer, NSString *mode) {
    OXTimerSchedule *schedule = scheduleOf(timer);
    @synchronized(schedule) {
        return [schedule->modes containsObject:mode];
    }
}

// Those that were added for the common modes. The loop's lock guards the table.
static NSHashTable *commonTimersOf(NSRunLoop *loop) {
    NSHashTable *timers = objc_getAssociatedObject(loop, &commonTimersKey);
    if (!timers) {
        timers = [NSHashTable weakObjectsHashTable];
        objc_setAssociatedObject(loop, &commonTimersKey, timers, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    }
    return timers;
}

OX_WRAP("NSRunLoop", "-addTimer:forMode:", void, addTimer, NSTimer *timer, NSString *mode) {
    OXLoop *state = [OXLoop of:self];
    // Base raises for what is not a timer, and adds one of its own before the loop is whole.
    if (!state || !mode || ![timer isKindOfClass:NSTimer.class])
        return addTimerOriginal(self, _cmd, timer, mode);
    @autoreleasepool {
        OXTimerSchedule *schedule = scheduleOf(timer);
        NSArray *modes = [state modesFor:[[mode copy] autorelease]];
        schedule->loop = self;
        @synchronized(schedule) {
            [schedule->modes addObjectsFromArray:modes];
        }
        if (modes.count > 1) {
            @synchronized(self) {
                [commonTimersOf(self) addObject:timer];
            }
        }
        // The loop owns a change that waits, so that must not own the loop.
        __unsafe_unretained __block NSRunLoop *loop = self;
        [state change:^{
            addTimerOriginal(loop, _cmd, timer, mode);
        }];
    }
}

void OXAddCommonTimers(NSRunLoop *loop, NSString *mode) {
    NSArray *timers;
    @synchronized(loop) {
        timers = commonTimersOf(loop).allObjects;
    }
    for (NSTimer *timer in timers)
        if (isScheduled(timer, NSRunLoopCommonModes))
            [loop addTimer:timer forMode:mode];
}

// The start of Base's GSIArray.
typedef struct {
    NSTimer **items;
    unsigned count;
} Timers;

// Base puts a repeating timer back after it fires, so one that has been removed goes just before Base looks.
OX_WRAP("NSRunLoop", "-_limitDateForContext:", NSDate *, fireDueTimer, id context) {
    if (anyWasRemoved) {
        Timers *timers = *(Timers **)OXIvar(context, "timers");
        NSString *mode = *(NSString **)OXIvar(context, "mode");
        unsigned kept = 0;
        for (unsigned i = 0; i < timers->count; i++) {
            if (!scheduleOf(timers->items[i])->loop || isScheduled(timers->items[i], mode))
                timers->items[kept++] = timers->items[i];
            else
                [timers->items[i] autorelease];
        }
        timers->count = kept;
    }
    return fireDueTimerOriginal(self, _cmd, context);
}

static void change(NSTimer *timer, void (^change)(void)) {
    @autoreleasepool {
        OXLoop *state = [OXLoop of:[[scheduleOf(timer)->loop retain] autorelease]];
        state ? [state change:change] : change();
    }
}

CFRunLoopTimerRef CFRunLoopTimerCreate(CFAllocatorRef allocator, CFAbsoluteTime fireDate, CFTimeInterval interval,
                                       CFOptionFlags flags, CFIndex order, CFRunLoopTimerCallBack callBack,
                                       CFRunLoopTimerContext *given) {
    @autoreleasepool {
        OXContext *context = [OXContext contextWith:given];
        NSTimer *timer = [[NSTimer alloc] initWithFireDate:[NSDate dateWithTimeIntervalSinceReferenceDate:fireDate]
                                                  interval:interval
                                                   repeats:interval > 0
                                                     block:^(NSTimer *fired) {
                                                         if (callBack)
                                                             callBack((CFRunLoopTimerRef)fired, context->fields.info);
                                                     }];
        scheduleOf(timer)->context = context;
        return (CFRunLoopTimerRef)timer;
    }
}

static void callHandler(CFRunLoopTimerRef timer, void *handler) {
    ((void (^)(CFRunLoopTimerRef))handler)(timer);
}

CFRunLoopTimerRef CFRunLoopTimerCreateWithHandler(CFAllocatorRef allocator, CFAbsoluteTime fireDate,
                                                  CFTimeInterval interval, CFOptionFlags flags, CFIndex order,
                                                  void (^handler)(CFRunLoopTimerRef)) {
    return CFRunLoopTimerCreate(allocator, fireDate, interval, flags, order, callHandler, OX_BLOCK_CONTEXT(handler));
}

CFAbsoluteTime CFRunLoopTimerGetNextFireDate(CFRunLoopTimerRef timer) {
    return [(NSTimer *)timer fireDate].timeIntervalSinceReferenceDate;
}

void CFRunLoopTimerSetNextFireDate(CFRunLoopTimerRef reference, CFAbsoluteTime fireDate) {
    NSTimer *timer = (NSTimer *)reference;
    change(timer, ^{
        timer.fireDate = [NSDate dateWithTimeIntervalSinceReferenceDate:fireDate];
    });
}

CFTimeInterval CFRunLoopTimerGetInterval(CFRunLoopTimerRef timer) {
    return [(NSTimer *)timer timeInterval];
}

Boolean CFRunLoopTimerDoesRepeat(CFRunLoopTimerRef timer) {
    return CFRunLoopTimerGetInterval(timer) > 0;
}

void CFRunLoopTimerGetContext(CFRunLoopTimerRef timer, CFRunLoopTimerContext *context) {
    *context = OX_POOLED(OXFieldsOf(scheduleOf((NSTimer *)timer)->context));
}

// It must not fire from now on, but only its own thread may release its target.
void CFRunLoopTimerInvalidate(CFRunLoopTimerRef reference) {
    NSTimer *timer = (NSTimer *)reference;
    *(_Atomic BOOL *)OXIvar(timer, "_invalidated") = YES;
    change(timer, ^{
        [timer invalidate];
    });
}

Boolean CFRunLoopTimerIsValid(CFRunLoopTimerRef timer) {
    return [(NSTimer *)timer isValid];
}

void CFRunLoopAddTimer(CFRunLoopRef loop, CFRunLoopTimerRef timer, CFRunLoopMode mode) {
    [(NSRunLoop *)loop addTimer:(NSTimer *)timer forMode:(NSString *)mode];
}

void CFRunLoopRemoveTimer(CFRunLoopRef loop, CFRunLoopTimerRef timer, CFRunLoopMode mode) {
    OXTimerSchedule *schedule = scheduleOf((NSTimer *)timer);
    OXLoop *state = [OXLoop of:(id)loop];
    @autoreleasepool {
        if (schedule->loop != (id)loop)
            return;
        NSSet *modes = [NSSet setWithArray:[state modesFor:(NSString *)mode]];
        @synchronized(schedule) {
            [schedule->modes minusSet:modes];
        }
        anyWasRemoved = YES;
        [state wake];
    }
}

Boolean CFRunLoopContainsTimer(CFRunLoopRef loop, CFRunLoopTimerRef reference, CFRunLoopMode mode) {
    NSTimer *timer = (NSTimer *)reference;
    return timer.isValid && OX_POOLED(scheduleOf(timer)->loop == (id)loop) && isScheduled(timer, (NSString *)mode);
}
