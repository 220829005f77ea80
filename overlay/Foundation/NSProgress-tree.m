// Base's progress does not count its children or stop them, and the whole process has one current progress.
#ifdef OXOBJC_ABI_APPLE
#include "../support.h"

// A progress's counts and relations. `treeLock` guards all of them, and no observer is called under it.
OX_HIDDEN
@interface OXProgressNode : NSObject {
@public
    int64_t total, completed;
    id parent;       // a weak reference
    int64_t portion; // of the parent's units
    NSMutableArray<NSProgress *> *children;
    BOOL isUncancellable, isPausable;
}
@end

@implementation OXProgressNode
- (void)dealloc {
    objc_storeWeak(&parent, nil);
    [children release];
    [super dealloc];
}
@end

// Units that wait for the next progress that this thread makes.
OX_HIDDEN
@interface OXPendingUnits : NSObject
@property(retain) NSProgress *progress;
@property(retain) OXPendingUnits *outer;
@property int64_t count;
@property BOOL isTaken;
@end

@implementation OXPendingUnits
- (void)dealloc {
    [_progress release];
    [_outer release];
    [super dealloc];
}
@end

static pthread_mutex_t treeLock = PTHREAD_MUTEX_INITIALIZER;
static NSString *const pendingKey = @"OXPendingUnits";

static OXProgressNode *nodeOf(NSProgress *progress) {
    OXProgressNode *node = objc_getAssociatedObject(progress, &treeLock);
    if (!node) {
        objc_setAssociatedObject(progress, &treeLock, node = [OXProgressNode new], OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        [node release];
    }
    return node;
}

#define LOCKED(expression) ({ OX_LOCK_FOR_SCOPE(&treeLock); expression; })

static BOOL isFinished(OXProgressNode *node) {
    return node->completed > 0 && node->total >= 0 && node->completed >= node->total;
}

static double fractionOf(OXProgressNode *node) {
    if (node->total <= 0 || node->completed < 0)
        return isFinished(node);
    double units = node->completed;
    for (NSProgress *child in node->children)
        units += nodeOf(child)->portion * fractionOf(nodeOf(child));
    return units / node->total;
}

static NSArray<NSProgress *> *childrenOf(NSProgress *progress) {
    return LOCKED([[nodeOf(progress)->children copy] autorelease]);
}

static void notifying(NSProgress *progress, NSString *key, BOOL isWanted, void (^change)(void)) {
    if (isWanted)
        [progress willChangeValueForKey:key];
    change();
    if (isWanted)
        [progress didChangeValueForKey:key];
}

static void changingFractions(NSProgress *progress, void (^change)(void)) {
    NSProgress *parent = LOCKED(objc_loadWeak(&nodeOf(progress)->parent));
    notifying(progress, @"fractionCompleted", YES, parent ? ^{ changingFractions(parent, change); } : change);
}

static void addCompleted(NSProgress *progress, int64_t units, NSProgress *finishedChild);

// `edit` runs under the lock. A child that is then finished becomes units of its parent.
static void editCounts(NSProgress *progress, void (^edit)(OXProgressNode *)) {
    @autoreleasepool {
        __block BOOL wasFinished;
        changingFractions(progress, ^{ LOCKED(wasFinished = isFinished(nodeOf(progress)); edit(nodeOf(progress))); });
        notifying(progress, @"finished", progress.isFinished != wasFinished, ^{});
        NSProgress *parent = nil;
        OXProgressNode *node = LOCKED(nodeOf(progress));
        LOCKED(if (isFinished(node) && (parent = objc_loadWeak(&node->parent))) objc_storeWeak(&node->parent, nil));
        if (parent)
            addCompleted(parent, node->portion, [[progress retain] autorelease]);
    }
}

static void addCompleted(NSProgress *progress, int64_t units, NSProgress *finishedChild) {
    notifying(progress, @"completedUnitCount", YES, ^{
        editCounts(progress, ^(OXProgressNode *node) {
            node->completed += units;
            if (finishedChild)
                [node->children removeObjectIdenticalTo:finishedChild];
        });
    });
}

OX_WRAP("NSProgress", "-initWithParent:userInfo:", id, initWithParent, NSProgress *parent, NSDictionary *details) {
    self = initWithParentOriginal(self, _cmd, nil, details ?: @{});
    OXPendingUnits *pending = parent ? NSThread.currentThread.threadDictionary[pendingKey] : nil;
    if (pending && pending.progress == parent && !pending.isTaken) {
        pending.isTaken = YES;
        [parent addChild:self withPendingUnitCount:pending.count];
    }
    return self;
}

OX_WRAP("NSProgress", "-cancel", void, cancel) {
    if (![self isCancelled])
        cancelOriginal(self, _cmd);
    [childrenOf(self) makeObjectsPerformSelector:_cmd];
}

OX_WRAP("NSProgress", "-pause", void, pauseProgress) {
    if (![self isPaused])
        pauseProgressOriginal(self, _cmd);
    [childrenOf(self) makeObjectsPerformSelector:_cmd];
}

OX_WRAP("NSProgress", "-resume", void, resume) {
    notifying(self, @"paused", [self isPaused], ^{ *(BOOL *)OXIvar(self, "_paused") = NO; });
    resumeOriginal(self, _cmd);
    [childrenOf(self) makeObjectsPerformSelector:_cmd];
}

@implementation NSProgress (OXTree)

+ (NSProgress *)progressWithTotalUnitCount:(int64_t)total {
    NSProgress *progress = [[[self alloc] initWithParent:self.currentProgress userInfo:nil] autorelease];
    progress.totalUnitCount = total;
    return progress;
}

+ (NSProgress *)progressWithTotalUnitCount:(int64_t)total parent:(NSProgress *)parent pendingUnitCount:(int64_t)portion {
    NSProgress *progress = [self discreteProgressWithTotalUnitCount:total];
    [parent addChild:progress withPendingUnitCount:portion];
    return progress;
}

- (void)addChild:(NSProgress *)child withPendingUnitCount:(int64_t)portion {
    changingFractions(self, ^{
        OX_LOCK_FOR_SCOPE(&treeLock);
        OXProgressNode *node = nodeOf(self);
        [node->children ?: (node->children = [NSMutableArray new]) addObject:child];
        objc_storeWeak(&nodeOf(child)->parent, self);
        nodeOf(child)->portion = portion;
    });
    if (child.isFinished)
        editCounts(child, ^(OXProgressNode *node) {});
    if (self.isCancelled)
        [child cancel];
    if (self.isPaused)
        [child pause];
}

+ (NSProgress *)currentProgress {
    return [NSThread.currentThread.threadDictionary[pendingKey] progress];
}

- (void)becomeCurrentWithPendingUnitCount:(int64_t)count {
    NSMutableDictionary *thread = NSThread.currentThread.threadDictionary;
    OXPendingUnits *pending = [[OXPendingUnits new] autorelease];
    pending.progress = self;
    pending.count = count;
    pending.outer = thread[pendingKey];
    thread[pendingKey] = pending;
}

- (void)resignCurrent {
    NSMutableDictionary *thread = NSThread.currentThread.threadDictionary;
    OXPendingUnits *pending = [[thread[pendingKey] retain] autorelease];
    if (pending.progress != self)
        [NSException raise:NSInvalidArgumentException format:@"%@ is not this thread's current progress", self];
    [thread setValue:pending.outer forKey:pendingKey];
    if (!pending.isTaken)
        addCompleted(self, pending.count, nil);
}

- (void)performAsCurrentWithPendingUnitCount:(int64_t)count usingBlock:(GSProgressPendingUnitCountBlock)work {
    [self becomeCurrentWithPendingUnitCount:count];
    work();
    [self resignCurrent];
}

- (int64_t)totalUnitCount { return LOCKED(nodeOf(self)->total); }
- (void)setTotalUnitCount:(int64_t)count { editCounts(self, ^(OXProgressNode *node) { node->total = count; }); }
- (int64_t)completedUnitCount { return LOCKED(nodeOf(self)->completed); }
- (void)setCompletedUnitCount:(int64_t)count { editCounts(self, ^(OXProgressNode *node) { node->completed = count; }); }
- (double)fractionCompleted { return LOCKED(fractionOf(nodeOf(self))); }
- (BOOL)isFinished { return LOCKED(isFinished(nodeOf(self))); }
- (BOOL)finished { return self.isFinished; }
- (BOOL)indeterminate { return self.isIndeterminate; }
- (BOOL)isCancellable { return !LOCKED(nodeOf(self)->isUncancellable); }
- (void)setCancellable:(BOOL)isCancellable { LOCKED(nodeOf(self)->isUncancellable = !isCancellable); }
- (BOOL)isPausable { return LOCKED(nodeOf(self)->isPausable); }
- (void)setPausable:(BOOL)isPausable { LOCKED(nodeOf(self)->isPausable = isPausable); }

- (BOOL)isIndeterminate {
    int64_t total = self.totalUnitCount, completed = self.completedUnitCount;
    return total < 0 || completed < 0 || (!total && !completed);
}

@end

#endif
