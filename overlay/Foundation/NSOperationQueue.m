// Starts operations on dispatch queues. Base has threads of its own, even for the main queue, gives
// up on an asynchronous operation as soon as -start returns, and searches every operation to add one.
// It still keeps the queue's settings, and sends -_execute when one changes.
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

#include <sys/queue.h>

// The most that run at once, unless the queue sets a number.
enum { DEFAULT_WIDTH = 64, PRIORITIES = 5 };

typedef struct Entry {
    NSOperation *operation;
    uint64_t serial;
    // It is `BLOCKED` while it is a barrier that is not first, or comes after one.
    enum { BLOCKED, UNREADY, READY, STARTED } state;
    BOOL isBarrier;
    int priority;
    TAILQ_ENTRY(Entry) inAll, inReady;
} Entry;

TAILQ_HEAD(Entries, Entry);

// No message goes to an operation while the lock is held.
@interface OXSchedule : NSObject {
  @public
    pthread_mutex_t lock;
    pthread_cond_t hasShrunk;
    // Both kinds of list are in the order of adding.
    struct Entries all, ready[PRIORITIES];
    NSMapTable *entries;
    uint64_t added;
    NSInteger started, barriers;
}
@property(retain) dispatch_queue_t target;
@property NSQualityOfService quality;
@end

@implementation OXSchedule

- (instancetype)init {
    self = [super init];
    pthread_mutex_init(&lock, NULL);
    pthread_cond_init(&hasShrunk, NULL);
    TAILQ_INIT(&all);
    for (int priority = 0; priority < PRIORITIES; priority++)
        TAILQ_INIT(&ready[priority]);
    entries = NSCreateMapTable(NSNonOwnedPointerMapKeyCallBacks, NSNonOwnedPointerMapValueCallBacks, 0);
    _quality = NSQualityOfServiceDefault;
    return self;
}

- (void)dealloc {
    NSFreeMapTable(entries);
    [_target release];
    [super dealloc];
}

@end

// An operation keeps its queue until it has finished.
static char scheduleKey, queueKey;
static __thread NSOperationQueue *currentQueue;

static OXSchedule *scheduleOf(NSOperationQueue *queue) {
    return objc_getAssociatedObject(queue, &scheduleKey);
}

OX_WRAP("NSOperationQueue", "-init", id, initQueue) {
    self = initQueueOriginal(self, _cmd);
    OXSchedule *schedule = [OXSchedule new];
    objc_setAssociatedObject(self, &scheduleKey, schedule, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    [schedule release];
    return self;
}

static void makeReady(OXSchedule *schedule, Entry *entry, int priority) {
    if (entry->state == READY)
        TAILQ_REMOVE(&schedule->ready[entry->priority], entry, inReady);
    entry->state = READY;
    entry->priority = priority;
    Entry *earlier = TAILQ_LAST(&schedule->ready[priority], Entries);
    while (earlier && earlier->serial > entry->serial)
        earlier = TAILQ_PREV(earlier, Entries, inReady);
    if (earlier)
        TAILQ_INSERT_AFTER(&schedule->ready[priority], earlier, entry, inReady);
    else
        TAILQ_INSERT_HEAD(&schedule->ready[priority], entry, inReady);
}

// Gives the operations that were blocked and now are not.
static NSArray *removeEntry(OXSchedule *schedule, Entry *entry) {
    if (entry->state == READY)
        TAILQ_REMOVE(&schedule->ready[entry->priority], entry, inReady);
    TAILQ_REMOVE(&schedule->all, entry, inAll);
    schedule->started -= entry->state == STARTED;
    schedule->barriers -= entry->isBarrier;
    free(entry);
    NSMutableArray *freed = nil;
    TAILQ_FOREACH(entry, &schedule->all, inAll) {
        if (entry->state != BLOCKED || (entry->isBarrier && freed))
            break;
        entry->state = UNREADY;
        [freed = freed ?: [NSMutableArray array] addObject:entry->operation];
        if (entry->isBarrier)
            break;
    }
    return freed;
}

// One observer serves every queue, since a notification may be on its way when an operation leaves.
@interface OXOperationObserver : NSObject
@end

static OXOperationObserver *observer;
static NSString *const OBSERVED[] = {@"isFinished", @"isReady", @"queuePriority"};

@implementation NSOperationQueue (OXDispatch)

+ (NSOperationQueue *)mainQueue {
    static NSOperationQueue *queue;
    static dispatch_once_t once;
    dispatch_once(&once, ^{
        queue = [NSOperationQueue new];
        queue.name = @"NSOperationQueue Main Queue";
        queue.maxConcurrentOperationCount = 1;
        queue.underlyingQueue = dispatch_get_main_queue();
    });
    return queue;
}

+ (NSOperationQueue *)currentQueue {
    return currentQueue ?: NSThread.isMainThread ? self.mainQueue : nil;
}

- (dispatch_queue_t)underlyingQueue {
    return scheduleOf(self).target;
}

- (void)setUnderlyingQueue:(dispatch_queue_t)queue {
    scheduleOf(self).target = queue;
}

- (NSQualityOfService)qualityOfService {
    return scheduleOf(self).quality;
}

- (void)setQualityOfService:(NSQualityOfService)quality {
    scheduleOf(self).quality = quality;
}

- (NSUInteger)operationCount {
    OXSchedule *schedule = scheduleOf(self);
    OX_LOCK_FOR_SCOPE(&schedule->lock);
    return NSCountMapTable(schedule->entries);
}

- (NSArray *)operations {
    OXSchedule *schedule = scheduleOf(self);
    NSMutableArray *operations = [NSMutableArray array];
    OX_LOCK_FOR_SCOPE(&schedule->lock);
    Entry *entry;
    TAILQ_FOREACH(entry, &schedule->all, inAll)
        [operations addObject:entry->operation];
    return operations;
}

- (void)ox_changeOperations:(void (^)(OXSchedule *))change {
    OXSchedule *schedule = scheduleOf(self);
    [self willChangeValueForKey:@"operations"];
    [self willChangeValueForKey:@"operationCount"];
    {
        OX_LOCK_FOR_SCOPE(&schedule->lock);
        change(schedule);
    }
    [self didChangeValueForKey:@"operationCount"];
    [self didChangeValueForKey:@"operations"];
}

- (void)ox_add:(NSOperation *)operation asBarrier:(BOOL)isBarrier {
    const char *fault = ![operation isKindOfClass:[NSOperation class]]   ? "is not an NSOperation"
                        : objc_getAssociatedObject(operation, &queueKey) ? "is already in a queue"
                        : operation.isFinished                           ? "has finished"
                                                                         : NULL;
    if (fault)
        [NSException raise:NSInvalidArgumentException format:@"%@ cannot take %@, which %s", self.name, operation, fault];
    static dispatch_once_t once;
    dispatch_once(&once, ^{ observer = [OXOperationObserver new]; });
    objc_setAssociatedObject(operation, &queueKey, self, OBJC_ASSOCIATION_RETAIN);
    for (size_t index = 0; index < sizeof OBSERVED / sizeof *OBSERVED; index++)
        [operation addObserver:observer forKeyPath:OBSERVED[index] options:OXObservingChangeUnderWay context:NULL];
    [self ox_changeOperations:^(OXSchedule *schedule) {
        BOOL isBlocked = isBarrier ? !TAILQ_EMPTY(&schedule->all) : schedule->barriers > 0;
        Entry *entry = malloc(sizeof *entry);
        *entry = (Entry){[operation retain], schedule->added++, isBlocked ? BLOCKED : UNREADY, isBarrier};
        schedule->barriers += isBarrier;
        TAILQ_INSERT_TAIL(&schedule->all, entry, inAll);
        NSMapInsert(schedule->entries, operation, entry);
    }];
    [self ox_review:operation];
}

- (void)addOperation:(NSOperation *)operation {
    [self ox_add:operation asBarrier:NO];
    [self _execute];
}

- (void)addBarrierBlock:(void (^)(void))barrier {
    [self ox_add:[NSBlockOperation blockOperationWithBlock:barrier] asBarrier:YES];
    [self _execute];
}

- (void)addOperations:(NSArray *)operations waitUntilFinished:(BOOL)waits {
    // All are in before the first starts, so that their priorities count.
    @try {
        for (NSOperation *operation in operations)
            [self ox_add:operation asBarrier:NO];
    } @finally {
        [self _execute];
    }
    OXSchedule *schedule = scheduleOf(self);
    for (NSOperation *operation in waits ? operations : nil) {
        OX_LOCK_FOR_SCOPE(&schedule->lock);
        while (NSMapGet(schedule->entries, operation))
            pthread_cond_wait(&schedule->hasShrunk, &schedule->lock);
    }
}

- (void)waitUntilAllOperationsAreFinished {
    OXSchedule *schedule = scheduleOf(self);
    OX_LOCK_FOR_SCOPE(&schedule->lock);
    while (!TAILQ_EMPTY(&schedule->all))
        pthread_cond_wait(&schedule->hasShrunk, &schedule->lock);
}

- (void)ox_remove:(NSOperation *)operation {
    __block BOOL wasIn = NO;
    __block NSArray *freed = nil;
    [self ox_changeOperations:^(OXSchedule *schedule) {
        Entry *entry = NSMapGet(schedule->entries, operation);
        if ((wasIn = entry != NULL)) {
            NSMapRemove(schedule->entries, operation);
            freed = removeEntry(schedule, entry);
        }
    }];
    if (!wasIn)
        return;
    for (size_t index = 0; index < sizeof OBSERVED / sizeof *OBSERVED; index++)
        [operation removeObserver:observer forKeyPath:OBSERVED[index]];
    objc_setAssociatedObject(operation, &queueKey, nil, OBJC_ASSOCIATION_RETAIN);
    // It may be in the middle of a notification.
    [operation autorelease];
    pthread_cond_broadcast(&scheduleOf(self)->hasShrunk);
    for (NSOperation *each in freed)
        [self ox_review:each];
}

// This never makes an operation unready, since its answer may be older than another thread's.
- (void)ox_review:(NSOperation *)operation {
    if (operation.isFinished)
        return [self ox_remove:operation];
    if (!operation.isReady)
        return;
    // The priorities are the multiples of 4 from -8 to 8.
    int priority = (int)MIN(MAX(operation.queuePriority / 4 + 2, 0), PRIORITIES - 1);
    OXSchedule *schedule = scheduleOf(self);
    OX_LOCK_FOR_SCOPE(&schedule->lock);
    Entry *entry = NSMapGet(schedule->entries, operation);
    if (entry && (entry->state == UNREADY || (entry->state == READY && entry->priority != priority)))
        makeReady(schedule, entry, priority);
}

- (void)ox_start:(NSOperation *)operation {
    if (operation.isReady) {
        NSOperationQueue *outer = currentQueue;
        currentQueue = self;
        @try {
            [operation start];
        } @catch (NSException *exception) {
            NSLog(@"%@ has ended with %@", operation, exception);
            [operation performSelector:@selector(_finish)];
        } @finally {
            currentQueue = outer;
        }
    } else {
        // It has gained a dependency since it was ready.
        OXSchedule *schedule = scheduleOf(self);
        OX_LOCK_FOR_SCOPE(&schedule->lock);
        Entry *entry = NSMapGet(schedule->entries, operation);
        if (entry) {
            entry->state = UNREADY;
            schedule->started--;
        }
    }
    if (objc_getAssociatedObject(operation, &queueKey)) {
        [self ox_review:operation];
        [self _execute];
    }
}

- (void)_execute {
    OXSchedule *schedule = scheduleOf(self);
    NSInteger width = self.maxConcurrentOperationCount;
    width = self.isSuspended ? 0 : width < 0 ? DEFAULT_WIDTH : width;
    // The other qualities have dispatch's numbers.
    qos_class_t quality = schedule.quality == NSQualityOfServiceDefault ? QOS_CLASS_DEFAULT : schedule.quality;
    dispatch_queue_t target = schedule.target ?: dispatch_get_global_queue(quality, 0);
    OX_LOCK_FOR_SCOPE(&schedule->lock);
    for (int priority = PRIORITIES - 1; priority >= 0; priority--) {
        Entry *entry;
        while (schedule->started < width && (entry = TAILQ_FIRST(&schedule->ready[priority]))) {
            TAILQ_REMOVE(&schedule->ready[priority], entry, inReady);
            entry->state = STARTED;
            schedule->started++;
            NSOperation *operation = entry->operation;
            dispatch_async(target, ^{ [self ox_start:operation]; });
        }
    }
}

@end

@implementation OXOperationObserver

- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(NSOperation *)operation
                        change:(NSDictionary *)change
                       context:(void *)context {
    NSOperationQueue *queue = objc_getAssociatedObject(operation, &queueKey);
    [queue ox_review:operation];
    [queue _execute];
}

@end

#endif
