//! flags: -fobjc-weak
#include "run-loop.h"

#include <unistd.h>

@interface NSRunLoop (OXCommonModes)
- (NSArray *)ox_commonModes;
- (void)ox_drainMainQueueInMode:(NSString *)mode;
@end

OX_BRIDGE(CFRunLoop, NSRunLoop)

static char loopKey;

@implementation OXLoop {
    // It owns this object.
    NSRunLoop *loop;
    __weak NSThread *thread;
    // The modes in which this object is a watcher, so that Base does not think them empty.
    NSMutableSet *anchored;

    // The lock guards the rest.
    // From a mode to an array, which is replaced and never changed, so that a turn can read it unlocked.
    NSMutableDictionary *callouts;
    // Each is a pair: modes, and a block.
    NSMutableArray *blocks;
    NSMutableArray *changes;
    NSArray *addedCommonModes;
    OXRun *innermost;
    BOOL isWaiting, needsTurn;
}

+ (instancetype)of:(NSRunLoop *)loop {
    return objc_getAssociatedObject(loop, &loopKey);
}

- (instancetype)initWithLoop:(NSRunLoop *)owner thread:(NSThread *)itsThread {
    loop = owner;
    thread = itsThread;
    anchored = [NSMutableSet new];
    callouts = [NSMutableDictionary new];
    blocks = [NSMutableArray new];
    changes = [NSMutableArray new];
    return self;
}

- (void)dealloc {
    @autoreleasepool {
        for (NSString *mode in callouts)
            for (OXCallout *callout in callouts[mode])
                [callout wasRemovedFrom:loop mode:mode];
    }
    [anchored release];
    [callouts release];
    [blocks release];
    [changes release];
    [addedCommonModes release];
    [super dealloc];
}

- (NSArray *)modesFor:(NSString *)mode {
    return [mode isEqual:NSRunLoopCommonModes] ? [loop.ox_commonModes arrayByAddingObject:mode] : @[ mode ];
}

- (NSArray *)calloutsInMode:(NSString *)mode {
    @synchronized(self) {
        return [[callouts[mode] retain] autorelease];
    }
}

- (void)add:(OXCallout *)callout toMode:(NSString *)given {
    for (NSString *mode in [self modesFor:given]) {
        @synchronized(self) {
            NSMutableArray *all = [NSMutableArray arrayWithArray:callouts[mode]];
            if ([all containsObject:callout])
                continue;
            NSUInteger place = all.count;
            while (place > 0 && ((OXCallout *)all[place - 1])->order > callout->order)
                place--;
            [all insertObject:callout atIndex:place];
            callouts[mode] = all;
        }
        [callout wasAddedTo:loop mode:mode];
    }
}

- (void)remove:(OXCallout *)callout fromModes:(NSArray *)modes {
    [[callout retain] autorelease];
    for (NSString *mode in modes) {
        @synchronized(self) {
            NSMutableArray *all = [NSMutableArray arrayWithArray:callouts[mode]];
            if (![all containsObject:callout])
                continue;
            [all removeObject:callout];
            callouts[mode] = all;
        }
        [callout wasRemovedFrom:loop mode:mode];
    }
}

- (void)remove:(OXCallout *)callout fromMode:(NSString *)mode {
    [self remove:callout fromModes:[self modesFor:mode]];
}

- (void)removeFromAllModes:(OXCallout *)callout {
    NSArray *modes;
    @synchronized(self) {
        modes = callouts.allKeys;
    }
    [self remove:callout fromModes:modes];
}

- (BOOL)isOnItsThread {
    return thread == NSThread.currentThread;
}

- (void)change:(void (^)(void))change {
    if (self.isOnItsThread) {
        change();
    } else {
        @synchronized(self) {
            [changes addObject:[[change copy] autorelease]];
        }
    }
    [self wake];
}

- (void)wake {
    @synchronized(self) {
        needsTurn = YES;
        if (!isWaiting || self.isOnItsThread)
            return;
        isWaiting = NO;
    }
    // Base polls this pipe in every mode, and closes it under this lock. If it is full, the loop wakes anyway.
    NSThread *sleeper = [thread retain];
    id info = sleeper ? *(id *)OXIvar(sleeper, "_runLoopInfo") : nil;
    if (info) {
        NSLock *lock = *(NSLock **)OXIvar(info, "lock");
        [lock lock];
        (void)!write(*(int *)OXIvar(info, "outputFd"), "", 1);
        [lock unlock];
    }
    [sleeper release];
}

- (void)notify:(CFRunLoopActivity)activity inMode:(NSString *)mode {
    @autoreleasepool {
        for (OXCallout *callout in [self calloutsInMode:mode])
            [callout observe:activity];
    }
}

- (void)begin:(OXRun *)run {
    @synchronized(self) {
        run->outer = innermost;
        innermost = run;
    }
    [self notify:kCFRunLoopEntry inMode:run->mode];
}

- (void)end:(OXRun *)run {
    @try {
        [self notify:kCFRunLoopExit inMode:run->mode];
    } @finally {
        @synchronized(self) {
            innermost = run->outer;
        }
    }
}

- (void)noteHandledSource {
    if (innermost)
        innermost->hasHandledSource = YES;
}

- (BOOL)hasWorkInMode:(NSString *)mode {
    if ([mode isEqual:NSRunLoopCommonModes])
        return NO;
    @synchronized(self) {
        for (NSArray *pair in blocks)
            if ([pair[0] containsObject:mode])
                return YES;
        for (OXCallout *callout in callouts[mode])
            if (callout.isSource)
                return YES;
    }
    return NO;
}

- (BOOL)prepareMode:(NSString *)mode {
    NSArray *sent = nil;
    @synchronized(self) {
        if (changes.count) {
            sent = [changes autorelease];
            changes = [NSMutableArray new];
        }
    }
    for (void (^change)(void) in sent)
        change();
    BOOL hasWork = [self hasWorkInMode:mode], isAnchored = [anchored containsObject:mode];
    if (hasWork && !isAnchored) {
        [anchored addObject:[[mode copy] autorelease]];
        [loop addEvent:self type:ET_TRIGGER watcher:self forMode:mode];
    } else if (isAnchored && !hasWork) {
        [anchored removeObject:mode];
        [loop removeEvent:self type:ET_TRIGGER forMode:mode all:YES];
        [self wake];
    }
    return hasWork;
}

// So the anchor never fires.
- (BOOL)runLoopShouldBlock:(BOOL *)trigger {
    return YES;
}

- (void)receivedEvent:(void *)data type:(RunLoopEventType)type extra:(void *)extra forMode:(NSString *)mode {
}

- (BOOL)performBlocksInMode:(NSString *)mode {
    NSMutableArray *due = nil;
    @synchronized(self) {
        if (!blocks.count)
            return NO;
        NSArray *all = [blocks autorelease];
        blocks = [NSMutableArray new];
        due = [NSMutableArray array];
        for (NSArray *pair in all)
            [([pair[0] containsObject:mode] ? due : blocks) addObject:pair];
    }
    for (NSArray *pair in due) {
        @autoreleasepool {
            ((void (^)(void))pair[1])();
        }
    }
    return due.count > 0;
}

- (BOOL)performSourcesInMode:(NSString *)mode {
    BOOL any = NO;
    for (OXCallout *callout in [self calloutsInMode:mode]) {
        if ([callout performIfSignalled]) {
            any = YES;
            [self noteHandledSource];
            if (innermost && innermost->endsAfterSource)
                break;
        }
    }
    return any;
}

- (BOOL)shouldEndRun {
    return innermost && (innermost->isStopped || (innermost->endsAfterSource && innermost->hasHandledSource));
}

- (BOOL)turnInMode:(NSString *)mode timeout:(int)milliseconds poll:(BOOL (^)(int))poll {
    // Whatever has asked for a turn so far gets this one, but Base may have chosen its timeout before.
    @synchronized(self) {
        milliseconds = needsTurn ? 0 : milliseconds;
        needsTurn = NO;
    }
    [self prepareMode:mode];
    [self notify:kCFRunLoopBeforeTimers inMode:mode];
    [self notify:kCFRunLoopBeforeSources inMode:mode];
    BOOL hasCalledOut = [self performBlocksInMode:mode];
    hasCalledOut |= [self performSourcesInMode:mode];

    BOOL waits = milliseconds > 0 && !hasCalledOut && !self.shouldEndRun, sleeps = NO;
    if (waits) {
        [self notify:kCFRunLoopBeforeWaiting inMode:mode];
        @synchronized(self) {
            isWaiting = sleeps = !needsTurn;
        }
    }
    BOOL hadInput;
    @try {
        hadInput = poll(sleeps ? milliseconds : 0);
    } @finally {
        @synchronized(self) {
            isWaiting = NO;
        }
    }
    if (hadInput)
        [self noteHandledSource];
    if (waits)
        [self notify:kCFRunLoopAfterWaiting inMode:mode];
    return hadInput || hasCalledOut || self.shouldEndRun;
}

void CFRunLoopStop(CFRunLoopRef loop) {
    OXLoop *self = [OXLoop of:(id)loop];
    @synchronized(self) {
        if (!self->innermost)
            return;
        self->innermost->isStopped = YES;
    }
    [self wake];
}

void CFRunLoopWakeUp(CFRunLoopRef loop) {
    [[OXLoop of:(id)loop] wake];
}

Boolean CFRunLoopIsWaiting(CFRunLoopRef loop) {
    OXLoop *self = [OXLoop of:(id)loop];
    @synchronized(self) {
        return self->isWaiting && !self.isOnItsThread;
    }
}

CFRunLoopMode CFRunLoopCopyCurrentMode(CFRunLoopRef loop) {
    OXLoop *self = [OXLoop of:(id)loop];
    @synchronized(self) {
        return (CFRunLoopMode)[self->innermost ? self->innermost->mode : nil copy];
    }
}

void CFRunLoopPerformBlock(CFRunLoopRef loop, CFTypeRef modes, void (^block)(void)) {
    OXLoop *self = [OXLoop of:(id)loop];
    @autoreleasepool {
        NSMutableArray *all = [NSMutableArray array];
        for (NSString *mode in [(id)modes isKindOfClass:NSString.class] ? @[ (id)modes ] : (id)modes)
            [all addObjectsFromArray:[self modesFor:mode]];
        NSArray *pair = @[ all, [[block copy] autorelease] ];
        @synchronized(self) {
            [self->blocks addObject:pair];
        }
        [self wake];
    }
}

void CFRunLoopAddCommonMode(CFRunLoopRef reference, CFRunLoopMode given) {
    NSRunLoop *loop = (id)reference;
    OXLoop *self = [OXLoop of:loop];
    @autoreleasepool {
        NSString *mode = [[(NSString *)given copy] autorelease];
        if ([loop.ox_commonModes containsObject:mode])
            return;
        @synchronized(self) {
            self->addedCommonModes = [[@[ mode ] arrayByAddingObjectsFromArray:[self->addedCommonModes autorelease]] retain];
        }
        for (OXCallout *callout in [self calloutsInMode:NSRunLoopCommonModes])
            [self add:callout toMode:mode];
        OXAddCommonTimers(loop, mode);
        if (self->thread.isMainThread)
            [self change:^{
                [loop ox_drainMainQueueInMode:mode];
            }];
    }
}

- (NSArray *)withAddedCommonModes:(NSArray *)usual {
    @synchronized(self) {
        return addedCommonModes ? [usual arrayByAddingObjectsFromArray:addedCommonModes] : usual;
    }
}

@end

OX_WRAP("NSRunLoop", "-ox_commonModes", NSArray *, commonModes) {
    NSArray *usual = commonModesOriginal(self, _cmd);
    return [[OXLoop of:self] withAddedCommonModes:usual] ?: usual;
}

OX_WRAP("NSRunLoop", "+_runLoopForThread:", NSRunLoop *, loopFor, NSThread *thread) {
    NSRunLoop *loop = loopForOriginal(self, _cmd, thread);
    if (loop && ![OXLoop of:loop]) {
        OXLoop *added = [[OXLoop alloc] initWithLoop:loop thread:thread ?: NSThread.currentThread];
        @synchronized(loop) {
            if (![OXLoop of:loop])
                objc_setAssociatedObject(loop, &loopKey, added, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        }
        [added release];
    }
    return loop;
}
