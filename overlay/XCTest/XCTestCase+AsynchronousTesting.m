// A test's own expectations, and the failures that its waits lead to.
//! flags: -fobjc-arc -fobjc-arc-exceptions
#include "internal.h"

NSString *const XCTestErrorDomain = @"com.apple.XCTestErrorDomain";

static NSString *quoted(NSArray<XCTestExpectation *> *expectations) {
    return [NSString stringWithFormat:@"\"%@\"", [expectations componentsJoinedByString:@"\", \""]];
}

static XCTestExpectation *adopt(XCTestCase *test, XCTestExpectation *expectation) {
    @synchronized(test.ox_expectations) {
        [test.ox_expectations addObject:expectation];
    }
    return expectation;
}

static NSArray<XCTestExpectation *> *takeUnwaited(XCTestCase *test) {
    NSMutableArray *unwaited = [NSMutableArray new];
    @synchronized(test.ox_expectations) {
        for (XCTestExpectation *expectation in test.ox_expectations) {
            if (!expectation.ox_hasBeenWaitedOn)
                [unwaited addObject:expectation];
        }
        [test.ox_expectations removeAllObjects];
    }
    return unwaited;
}

static void fail(XCTestCase *test, NSString *description) {
    [test recordIssue:OXTIssueAt(description, nil, 0, YES)];
}

@implementation XCTestCase (OXTExpectations)

- (void)ox_closeExpectations {
    NSArray<XCTestExpectation *> *unwaited = takeUnwaited(self);
    [unwaited makeObjectsPerformSelector:@selector(ox_stopObserving)];
    // A test that was cut short had no chance to wait.
    if (unwaited.count && !self.testRun.totalFailureCount && !self.testRun.hasBeenSkipped) {
        NSString *text = [@"Failed due to unwaited expectations: " stringByAppendingString:quoted(unwaited)];
        [self recordIssue:OXTIssue(XCTIssueTypeAssertionFailure, text, unwaited[0].ox_origin)];
    }
}

@end

@implementation XCTestCase (AsynchronousTesting)

- (XCTestExpectation *)expectationWithDescription:(NSString *)description {
    XCTestExpectation *expectation = [[XCTestExpectation alloc] initWithDescription:description];
    expectation.assertForOverFulfill = YES;
    return adopt(self, expectation);
}

- (XCTestExpectation *)keyValueObservingExpectationForObject:(id)object keyPath:(NSString *)keyPath expectedValue:(id)value {
    return adopt(self, [[XCTKVOExpectation alloc] initWithKeyPath:keyPath object:object expectedValue:value]);
}

- (XCTestExpectation *)keyValueObservingExpectationForObject:(id)object
                                                     keyPath:(NSString *)keyPath
                                                     handler:(XCKeyValueObservingExpectationHandler)handler {
    XCTKVOExpectation *expectation = [[XCTKVOExpectation alloc] initWithKeyPath:keyPath object:object];
    expectation.handler = handler;
    return adopt(self, expectation);
}

- (XCTestExpectation *)expectationForNotification:(NSString *)name object:(id)object handler:(XCNotificationExpectationHandler)handler {
    return [self expectationForNotification:name object:object notificationCenter:NSNotificationCenter.defaultCenter handler:handler];
}

- (XCTestExpectation *)expectationForNotification:(NSString *)name
                                           object:(id)object
                               notificationCenter:(NSNotificationCenter *)center
                                          handler:(XCNotificationExpectationHandler)handler {
    XCTNSNotificationExpectation *expectation = [[XCTNSNotificationExpectation alloc] initWithName:name
                                                                                            object:object
                                                                                notificationCenter:center];
    expectation.handler = handler;
    return adopt(self, expectation);
}

- (XCTestExpectation *)expectationForPredicate:(NSPredicate *)predicate
                           evaluatedWithObject:(id)object
                                       handler:(XCPredicateExpectationHandler)handler {
    XCTNSPredicateExpectation *expectation = [[XCTNSPredicateExpectation alloc] initWithPredicate:predicate object:object];
    expectation.handler = handler;
    return adopt(self, expectation);
}

- (void)waitForExpectationsWithTimeout:(NSTimeInterval)seconds handler:(XCWaitCompletionHandler)handler {
    XCTWaiterResult result = XCTWaiterResultInterrupted;
    NSArray *expectations = takeUnwaited(self);
    @try {
        result = [[[XCTWaiter alloc] initWithDelegate:self] waitForExpectations:expectations timeout:seconds];
    } @finally {
        XCTestErrorCode code = result == XCTWaiterResultTimedOut ? XCTestErrorCodeTimeoutWhileWaiting : XCTestErrorCodeFailureWhileWaiting;
        if (handler && expectations.count)
            handler(result == XCTWaiterResultCompleted ? nil : [NSError errorWithDomain:XCTestErrorDomain code:code userInfo:nil]);
    }
}

- (void)waitForExpectations:(NSArray *)expectations timeout:(NSTimeInterval)seconds enforceOrder:(BOOL)inOrder {
    [[[XCTWaiter alloc] initWithDelegate:self] waitForExpectations:expectations timeout:seconds enforceOrder:inOrder];
}

- (void)waitForExpectations:(NSArray *)expectations timeout:(NSTimeInterval)seconds {
    [self waitForExpectations:expectations timeout:seconds enforceOrder:NO];
}

- (void)waitForExpectations:(NSArray *)expectations enforceOrder:(BOOL)inOrder {
    [self waitForExpectations:expectations timeout:INFINITY enforceOrder:inOrder];
}

- (void)waitForExpectations:(NSArray *)expectations {
    [self waitForExpectations:expectations enforceOrder:NO];
}

- (void)waiter:(XCTWaiter *)waiter didTimeoutWithUnfulfilledExpectations:(NSArray *)unfulfilled {
    fail(self, [NSString stringWithFormat:@"Asynchronous wait failed: Exceeded timeout of %g seconds, with unfulfilled expectations: %@",
                                          waiter.ox_timeout, quoted(unfulfilled)]);
}

- (void)waiter:(XCTWaiter *)waiter
    fulfillmentDidViolateOrderingConstraintsForExpectation:(XCTestExpectation *)expectation
                                       requiredExpectation:(XCTestExpectation *)required {
    fail(self, [NSString stringWithFormat:@"Asynchronous wait failed: \"%@\" was fulfilled before \"%@\"", expectation, required]);
}

- (void)waiter:(XCTWaiter *)waiter didFulfillInvertedExpectation:(XCTestExpectation *)expectation {
    fail(self, [NSString stringWithFormat:@"Asynchronous wait failed: Fulfilled inverted expectation \"%@\"", expectation]);
}

- (void)nestedWaiter:(XCTWaiter *)waiter wasInterruptedByTimedOutWaiter:(XCTWaiter *)outerWaiter {
    fail(self, @"Asynchronous wait failed: Interrupted by the timeout of the wait that it was inside");
}

@end
