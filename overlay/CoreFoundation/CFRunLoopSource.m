// Sources and observers.
#include "run-loop.h"

#include <stdatomic.h>

@implementation OXContext

+ (instancetype)contextWith:(const CFRunLoopObserverContext *)given {
    OXContext *context = [[OXContext new] autorelease];
    if (given)
        context->fields = *given;
    if (given && given->retain)
        context->fields.info = (void *)given->retain(given->info);
    return context;
}

- (void)dealloc {
    if (fields.release)
        fields.release(fields.info);
    [super dealloc];
}

@end

@interface OXCallout ()
// nil once it is invalid.
@property(retain) OXContext *context;
@end

@implementation OXCallout {
    // Those that it has ever been in, which it does not retain. The lock guards this.
    NSHashTable *loops;
}

- (void)dealloc {
    [loops release];
    [_context release];
    [super dealloc];
}

- (void)wasAddedTo:(NSRunLoop *)loop mode:(NSString *)mode {
    @synchronized(self) {
        loops = loops ?: [[NSHashTable weakObjectsHashTable] retain];
        [loops addObject:loop];
    }
}

- (void)wasRemovedFrom:(NSRunLoop *)loop mode:(NSString *)mode {
}

- (BOOL)isSource {
    return NO;
}

- (BOOL)performIfSignalled {
    return NO;
}

- (void)observe:(CFRunLoopActivity)activity {
}

- (void)invalidate {
    @autoreleasepool {
        [[self retain] autorelease];
        NSArray *all;
        @synchronized(self) {
            all = loops.allObjects;
        }
        for (NSRunLoop *loop in all)
            [[OXLoop of:loop] removeFromAllModes:self];
        self.context = nil;
    }
}

@end

static Boolean isValid(void *callout) {
    return OX_POOLED([(OXCallout *)callout context] != nil);
}

static void add(CFRunLoopRef loop, void *callout, CFRunLoopMode mode) {
    @autoreleasepool {
        if (isValid(callout))
            [[OXLoop of:(id)loop] add:callout toMode:(NSString *)mode];
    }
}

static void removeFrom(CFRunLoopRef loop, void *callout, CFRunLoopMode mode) {
    @autoreleasepool {
        [[OXLoop of:(id)loop] remove:callout fromMode:(NSString *)mode];
    }
}

static Boolean contains(CFRunLoopRef loop, void *callout, CFRunLoopMode mode) {
    return OX_POOLED([[[OXLoop of:(id)loop] calloutsInMode:(NSString *)mode] containsObject:callout]);
}

OX_HIDDEN
@interface OXSource : OXCallout {
@public
    CFRunLoopSourceContext callBacks;
    // A source keeps its info even when it is invalid.
    OXContext *info;
    _Atomic BOOL isSignalled;
}
@end

@implementation OXSource

- (void)dealloc {
    [info release];
    [super dealloc];
}

- (void)wasAddedTo:(NSRunLoop *)loop mode:(NSString *)mode {
    [super wasAddedTo:loop mode:mode];
    if (callBacks.schedule && ![mode isEqual:NSRunLoopCommonModes])
        callBacks.schedule(callBacks.info, (CFRunLoopRef)loop, (CFRunLoopMode)mode);
}

- (void)wasRemovedFrom:(NSRunLoop *)loop mode:(NSString *)mode {
    if (callBacks.cancel && ![mode isEqual:NSRunLoopCommonModes])
        callBacks.cancel(callBacks.info, (CFRunLoopRef)loop, (CFRunLoopMode)mode);
}

- (BOOL)isSource {
    return YES;
}

- (BOOL)performIfSignalled {
    if (!atomic_exchange(&isSignalled, NO) || !self.context)
        return NO;
    @autoreleasepool {
        if (callBacks.perform)
            callBacks.perform(callBacks.info);
    }
    return YES;
}

@end

OX_BRIDGE(CFRunLoopSource, OXSource)

CFRunLoopSourceRef CFRunLoopSourceCreate(CFAllocatorRef allocator, CFIndex order, CFRunLoopSourceContext *context) {
    if (context->version != 0)
        OXMisuse(__func__, "only version 0 of a context is known, since Linux has no Mach ports");
    OXSource *source = [OXSource new];
    CFRunLoopObserverContext shared = {.info = context->info, .retain = context->retain, .release = context->release};
    source.context = source->info = OX_OWNED([OXContext contextWith:&shared]);
    source->order = order;
    source->callBacks = *context;
    source->callBacks.info = source->info->fields.info;
    return (CFRunLoopSourceRef)source;
}

CFIndex CFRunLoopSourceGetOrder(CFRunLoopSourceRef source) {
    return ((OXSource *)source)->order;
}

void CFRunLoopSourceGetContext(CFRunLoopSourceRef source, CFRunLoopSourceContext *context) {
    *context = ((OXSource *)source)->callBacks;
}

void CFRunLoopSourceSignal(CFRunLoopSourceRef source) {
    ((OXSource *)source)->isSignalled = YES;
}

void CFRunLoopSourceInvalidate(CFRunLoopSourceRef source) {
    [(OXSource *)source invalidate];
}

Boolean CFRunLoopSourceIsValid(CFRunLoopSourceRef source) {
    return isValid(source);
}

void CFRunLoopAddSource(CFRunLoopRef loop, CFRunLoopSourceRef source, CFRunLoopMode mode) {
    add(loop, source, mode);
}

void CFRunLoopRemoveSource(CFRunLoopRef loop, CFRunLoopSourceRef source, CFRunLoopMode mode) {
    removeFrom(loop, source, mode);
}

Boolean CFRunLoopContainsSource(CFRunLoopRef loop, CFRunLoopSourceRef source, CFRunLoopMode mode) {
    return contains(loop, source, mode);
}

OX_HIDDEN
@interface OXObserver : OXCallout {
@public
    CFOptionFlags activities;
    Boolean repeats;
    CFRunLoopObserverCallBack callBack;
    // One that runs the loop again is not called from there.
    _Atomic BOOL isCalling;
}
@end

@implementation OXObserver

- (void)observe:(CFRunLoopActivity)activity {
    OXContext *context = activity & activities ? self.context : nil;
    if (!context || atomic_exchange(&isCalling, YES))
        return;
    @try {
        callBack((CFRunLoopObserverRef)self, activity, context->fields.info);
        if (!repeats)
            [self invalidate];
    } @finally {
        isCalling = NO;
    }
}

@end

OX_BRIDGE(CFRunLoopObserver, OXObserver)

CFRunLoopObserverRef CFRunLoopObserverCreate(CFAllocatorRef allocator, CFOptionFlags activities, Boolean repeats,
                                             CFIndex order, CFRunLoopObserverCallBack callBack,
                                             CFRunLoopObserverContext *context) {
    OXObserver *observer = [OXObserver new];
    observer->order = order;
    observer->activities = activities;
    observer->repeats = repeats;
    observer->callBack = callBack;
    @autoreleasepool {
        observer.context = [OXContext contextWith:context];
    }
    return (CFRunLoopObserverRef)observer;
}

static void callHandler(CFRunLoopObserverRef observer, CFRunLoopActivity activity, void *handler) {
    ((void (^)(CFRunLoopObserverRef, CFRunLoopActivity))handler)(observer, activity);
}

CFRunLoopObserverRef CFRunLoopObserverCreateWithHandler(CFAllocatorRef allocator, CFOptionFlags activities,
                                                        Boolean repeats, CFIndex order,
                                                        void (^handler)(CFRunLoopObserverRef, CFRunLoopActivity)) {
    return CFRunLoopObserverCreate(allocator, activities, repeats, order, callHandler, OX_BLOCK_CONTEXT(handler));
}

CFOptionFlags CFRunLoopObserverGetActivities(CFRunLoopObserverRef observer) {
    return ((OXObserver *)observer)->activities;
}

Boolean CFRunLoopObserverDoesRepeat(CFRunLoopObserverRef observer) {
    return ((OXObserver *)observer)->repeats;
}

CFIndex CFRunLoopObserverGetOrder(CFRunLoopObserverRef observer) {
    return ((OXObserver *)observer)->order;
}

void CFRunLoopObserverGetContext(CFRunLoopObserverRef observer, CFRunLoopObserverContext *context) {
    *context = OX_POOLED(OXFieldsOf([(OXObserver *)observer context]));
}

void CFRunLoopObserverInvalidate(CFRunLoopObserverRef observer) {
    [(OXObserver *)observer invalidate];
}

Boolean CFRunLoopObserverIsValid(CFRunLoopObserverRef observer) {
    return isValid(observer);
}

void CFRunLoopAddObserver(CFRunLoopRef loop, CFRunLoopObserverRef observer, CFRunLoopMode mode) {
    add(loop, observer, mode);
}

void CFRunLoopRemoveObserver(CFRunLoopRef loop, CFRunLoopObserverRef observer, CFRunLoopMode mode) {
    removeFrom(loop, observer, mode);
}

Boolean CFRunLoopContainsObserver(CFRunLoopRef loop, CFRunLoopObserverRef observer, CFRunLoopMode mode) {
    return contains(loop, observer, mode);
}
