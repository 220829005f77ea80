// Operations run on dispatch queues, in the order that priorities, dependencies and barriers give.
//! needs: apple-foundation arc
#include "support/raises.h"
#include "support/waiting.h"

// It finishes when it is told to, and says so by the shorter of the two keys.
@interface Later : NSOperation
@property(getter=isFinished) BOOL finished;
@property(atomic) BOOL hasStarted;
@end

@implementation Later
@synthesize finished = _finished;
- (BOOL)isAsynchronous {
    return YES;
}
- (void)start {
    self.hasStarted = YES;
}
- (void)finishQuietly {
    _finished = YES;
}
@end

static NSMutableString *order;

static NSOperation *note(NSString *letter) {
    return [NSBlockOperation blockOperationWithBlock:^{
        @synchronized(order) {
            [order appendString:letter];
        }
    }];
}

static void expect(NSOperationQueue *queue, const char *letters) {
    [queue waitUntilAllOperationsAreFinished];
    CHECK_STRING(order.UTF8String, letters);
    CHECK_EQUAL(queue.operationCount, 0);
    order.string = @"";
}

static void places(void) {
    __block BOOL ran = NO;
    NSOperationQueue *queue = [NSOperationQueue new];
    static char key;
    queue.underlyingQueue = dispatch_queue_create("under", NULL);
    dispatch_queue_set_specific(queue.underlyingQueue, &key, &key, NULL);
    [queue addOperationWithBlock:^{
        CHECK(dispatch_get_specific(&key) && NSOperationQueue.currentQueue == queue && !NSThread.isMainThread);
        [NSOperationQueue.mainQueue addOperationWithBlock:^{
            CHECK(NSThread.isMainThread && NSOperationQueue.currentQueue == NSOperationQueue.mainQueue);
            ran = YES;
        }];
    }];
    RUN_UNTIL(ran);
    CHECK(NSOperationQueue.mainQueue.underlyingQueue == dispatch_get_main_queue());
}

static void ordering(void) {
    NSOperationQueue *queue = [NSOperationQueue new];
    queue.maxConcurrentOperationCount = 1;
    queue.suspended = YES;
    NSOperation *a = note(@"a"), *b = note(@"b"), *c = note(@"c"), *d = note(@"d"), *e = note(@"e");
    [queue addOperations:@[ a, b, c, d, e ] waitUntilFinished:NO];
    CHECK(RAISED([queue addOperation:a]) && [queue.operations isEqual:@[ a, b, c, d, e ]]);
    [a addDependency:d];
    c.queuePriority = NSOperationQueuePriorityHigh;
    [e cancel];
    queue.suspended = NO;
    expect(queue, "cbda");
    CHECK(e.finished && e.cancelled && RAISED([queue addOperation:a]));

    NSOperation *late = note(@"f");
    [late addDependency:a];
    [queue addOperation:late];
    expect(queue, "f");
}

static void asynchrony(void) {
    NSOperationQueue *queue = [NSOperationQueue new];
    Later *later = [Later new];
    __block BOOL completed = NO;
    later.completionBlock = ^{ completed = YES; };
    [queue addOperation:later];
    [queue addBarrierBlock:^{ [note(@"|") start]; }];
    [queue addOperation:note(@"x")];
    [queue addBarrierBlock:^{ [note(@"|") start]; }];
    [queue addOperation:note(@"y")];
    RUN_UNTIL(later.hasStarted);
    CHECK(queue.operationCount == 5 && !order.length && !completed);
    later.finished = YES;
    [later waitUntilFinished];
    expect(queue, "|x|y");
    CHECK(completed);
}

// Another thread may be between the two halves of a change at the moment that an operation is added.
static void changesUnderWay(void) {
    NSOperationQueue *queue = [NSOperationQueue new];
    Later *later = [Later new];
    NSOperation *dependent = note(@"a"), *dropped = note(@"b");
    [later willChangeValueForKey:@"isFinished"];
    [dependent addDependency:later];
    [dropped addDependency:later];
    [dropped removeDependency:later];
    CHECK(!dependent.ready && dropped.ready && !dropped.dependencies.count);
    dropped = nil;
    [dependent willChangeValueForKey:@"isReady"];
    [queue addOperation:dependent];
    [later finishQuietly];
    [later didChangeValueForKey:@"isFinished"];
    [dependent didChangeValueForKey:@"isReady"];
    expect(queue, "a");
}

static void crowd(void) {
    enum { COUNT = 5000, WIDTH = 3 };
    static _Atomic int running, done;
    NSOperationQueue *queue = [NSOperationQueue new];
    queue.maxConcurrentOperationCount = WIDTH;
    dispatch_apply(4, DISPATCH_APPLY_AUTO, ^(size_t quarter) {
        NSOperation *last;
        for (int index = 0; index < COUNT / 4; index++) {
            Tracked *captured = [Tracked new];
            NSOperation *next = [NSBlockOperation blockOperationWithBlock:^{
                CHECK(++running <= WIDTH && captured);
                done++;
                running--;
            }];
            if (index % 3)
                [next addDependency:last];
            [queue addOperation:last = next];
        }
    });
    [queue waitUntilAllOperationsAreFinished];
    CHECK_EQUAL(done, COUNT);
}

int main(void) {
    @autoreleasepool {
        order = [NSMutableString string];
        places();
        ordering();
        asynchrony();
        changesUnderWay();
        crowd();
    }
    RUN_UNTIL(!living());
}
