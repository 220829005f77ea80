// Runs the run loop until a wait is decided. A fulfilment wakes it through an eventfd, from any thread.
//! flags: -fobjc-arc -fobjc-arc-exceptions
#include "internal.h"

#include <sys/eventfd.h>

static const NSTimeInterval pollInterval = 0.02, longestSleep = 3600;

uint64_t OXTNanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000ull + now.tv_nsec;
}

static NSTimeInterval now(void) {
    return OXTNanoseconds() / 1e9;
}

static _Thread_local __unsafe_unretained XCTWaiter *innermost;

BOOL OXTIsWaiting(void) {
    return innermost != nil;
}

@interface XCTWaiter () <RunLoopEvents>
@end

@implementation XCTWaiter {
    NSArray<XCTestExpectation *> *_expectations;
    BOOL _inOrder, _isWaiting;
    NSTimeInterval _deadline;
    XCTWaiter *_outer;
    // Tells the delegate why the wait failed.
    void (^_explain)(id<XCTWaiterDelegate> delegate);
}

- (instancetype)initWithDelegate:(id<XCTWaiterDelegate>)delegate {
    if ((self = [super init]))
        _delegate = delegate;
    return self;
}

- (NSArray *)fulfilledExpectations {
    NSMutableDictionary *byTurn = [NSMutableDictionary new];
    for (XCTestExpectation *expectation in _expectations) {
        if (expectation.ox_turn)
            byTurn[@(expectation.ox_turn)] = expectation;
    }
    return [byTurn objectsForKeys:[byTurn.allKeys sortedArrayUsingSelector:@selector(compare:)] notFoundMarker:NSNull.null];
}

- (XCTWaiterResult)ox_fail:(XCTWaiterResult)result telling:(SEL)method with:(void (^)(id<XCTWaiterDelegate>))explain {
    _explain = [self.delegate respondsToSelector:method] ? explain : nil;
    return result;
}

// 0 while the wait must go on.
- (XCTWaiterResult)ox_verdictAt:(NSTimeInterval)time {
    NSMutableArray *unfulfilled = [NSMutableArray new];
    BOOL hasInverted = NO;
    XCTestExpectation *previous;
    for (XCTestExpectation *expectation in _expectations) {
        uint64_t turn = expectation.ox_turn;
        if (expectation.inverted) {
            hasInverted = YES;
            if (!turn)
                continue;
            return [self ox_fail:XCTWaiterResultInvertedFulfillment
                         telling:@selector(waiter:didFulfillInvertedExpectation:)
                            with:^(id it) { [it waiter:self didFulfillInvertedExpectation:expectation]; }];
        }
        // The previous one's turn is read second: another thread may have fulfilled both since it was first read.
        if (_inOrder && turn && previous && (!previous.ox_turn || previous.ox_turn > turn)) {
            return [self ox_fail:XCTWaiterResultIncorrectOrder
                         telling:@selector(waiter:fulfillmentDidViolateOrderingConstraintsForExpectation:requiredExpectation:)
                            with:^(id it) {
                                [it waiter:self fulfillmentDidViolateOrderingConstraintsForExpectation:expectation
                                       requiredExpectation:previous];
                            }];
        }
        if (!turn)
            [unfulfilled addObject:expectation];
        previous = expectation;
    }
    if (!unfulfilled.count && (!hasInverted || time >= _deadline))
        return XCTWaiterResultCompleted;
    if (time >= _deadline) {
        return [self ox_fail:XCTWaiterResultTimedOut
                     telling:@selector(waiter:didTimeoutWithUnfulfilledExpectations:)
                        with:^(id it) { [it waiter:self didTimeoutWithUnfulfilledExpectations:unfulfilled]; }];
    }
    for (XCTWaiter *outer = _outer; outer; outer = outer->_outer) {
        if (time >= outer->_deadline && [outer ox_verdictAt:time] == XCTWaiterResultTimedOut) {
            return [self ox_fail:XCTWaiterResultInterrupted
                         telling:@selector(nestedWaiter:wasInterruptedByTimedOutWaiter:)
                            with:^(id it) { [it nestedWaiter:self wasInterruptedByTimedOutWaiter:outer]; }];
        }
    }
    return 0;
}

- (void)receivedEvent:(void *)descriptor type:(RunLoopEventType)type extra:(void *)extra forMode:(NSString *)mode {
    eventfd_t count;
    eventfd_read((int)(intptr_t)descriptor, &count);
}

- (XCTWaiterResult)ox_runUntilDecided {
    // Even a wait with no time gives the run loop one turn.
    for (BOOL isFirst = YES;; isFirst = NO) {
        @autoreleasepool {
            NSTimeInterval sleep = longestSleep;
            for (XCTestExpectation *expectation in _expectations) {
                if ([expectation ox_poll])
                    sleep = pollInterval;
            }
            NSTimeInterval time = now();
            XCTWaiterResult result = [self ox_verdictAt:isFirst ? -INFINITY : time];
            if (result)
                return result;
            for (XCTWaiter *waiter = self; waiter; waiter = waiter->_outer) {
                if (waiter == self || waiter->_deadline > time)
                    sleep = fmin(sleep, waiter->_deadline - time);
            }
            [NSRunLoop.currentRunLoop runMode:NSDefaultRunLoopMode beforeDate:[[NSDate alloc] initWithTimeIntervalSinceNow:sleep]];
        }
    }
}

- (XCTWaiterResult)waitForExpectations:(NSArray *)expectations timeout:(NSTimeInterval)seconds enforceOrder:(BOOL)inOrder {
    if (_isWaiting)
        OXTMisuse(@"this waiter is already waiting");
    if (!expectations.count)
        OXTMisuse(@"call made to wait without any expectations having been set");
    if ([NSSet setWithArray:expectations].count != expectations.count)
        OXTMisuse(@"each expectation can appear only once in a wait");
    for (XCTestExpectation *expectation in expectations) {
        if (expectation.ox_hasBeenWaitedOn)
            OXTMisuse(@"expectations can only be waited on once, and \"%@\" has been", expectation);
    }
    _expectations = [expectations copy];
    _inOrder = inOrder;
    _ox_timeout = seconds;
    _deadline = now() + fmax(seconds, 0);

    int bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (bell < 0)
        [NSException raise:NSGenericException format:@"cannot wait: %s", strerror(errno)];
    NSRunLoop *loop = NSRunLoop.currentRunLoop;
    [loop addEvent:(void *)(intptr_t)bell type:ET_RDESC watcher:self forMode:NSDefaultRunLoopMode];
    for (XCTestExpectation *expectation in _expectations)
        [expectation ox_beginWait:^{ eventfd_write(bell, 1); }];
    _isWaiting = YES;
    _outer = innermost;
    innermost = self;
    XCTWaiterResult result;
    @try {
        result = [self ox_runUntilDecided];
    } @finally {
        innermost = _outer;
        _outer = nil;
        _isWaiting = NO;
        for (XCTestExpectation *expectation in _expectations)
            [expectation ox_endWait];
        [loop removeEvent:(void *)(intptr_t)bell type:ET_RDESC forMode:NSDefaultRunLoopMode all:YES];
        close(bell);
    }

    void (^explain)(id<XCTWaiterDelegate>) = _explain;
    _explain = nil;
    if (explain && result != XCTWaiterResultCompleted)
        explain(self.delegate);
    [_XCTCurrentTestCase() ox_stopIfFailed];
    return result;
}

- (XCTWaiterResult)waitForExpectations:(NSArray *)expectations timeout:(NSTimeInterval)seconds {
    return [self waitForExpectations:expectations timeout:seconds enforceOrder:NO];
}

- (XCTWaiterResult)waitForExpectations:(NSArray *)expectations enforceOrder:(BOOL)inOrder {
    return [self waitForExpectations:expectations timeout:INFINITY enforceOrder:inOrder];
}

- (XCTWaiterResult)waitForExpectations:(NSArray *)expectations {
    return [self waitForExpectations:expectations enforceOrder:NO];
}

+ (XCTWaiterResult)waitForExpectations:(NSArray *)expectations timeout:(NSTimeInterval)seconds enforceOrder:(BOOL)inOrder {
    return [(XCTWaiter *)[self new] waitForExpectations:expectations timeout:seconds enforceOrder:inOrder];
}

+ (XCTWaiterResult)waitForExpectations:(NSArray *)expectations timeout:(NSTimeInterval)seconds {
    return [(XCTWaiter *)[self new] waitForExpectations:expectations timeout:seconds];
}

+ (XCTWaiterResult)waitForExpectations:(NSArray *)expectations enforceOrder:(BOOL)inOrder {
    return [(XCTWaiter *)[self new] waitForExpectations:expectations enforceOrder:inOrder];
}

+ (XCTWaiterResult)waitForExpectations:(NSArray *)expectations {
    return [(XCTWaiter *)[self new] waitForExpectations:expectations];
}

@end
