// Expectations that belong to a test, which fails unless it waits for them.
#import <XCTest/XCTKVOExpectation.h>
#import <XCTest/XCTNSNotificationExpectation.h>
#import <XCTest/XCTNSPredicateExpectation.h>
#import <XCTest/XCTestCase.h>

NS_ASSUME_NONNULL_BEGIN

typedef void (^XCWaitCompletionHandler)(NSError *_Nullable error);

@interface XCTestCase (AsynchronousTesting) <XCTWaiterDelegate>

- (XCTestExpectation *)expectationWithDescription:(NSString *)description;
- (XCTestExpectation *)keyValueObservingExpectationForObject:(id)object
                                                     keyPath:(NSString *)keyPath
                                               expectedValue:(nullable id)expectedValue;
- (XCTestExpectation *)keyValueObservingExpectationForObject:(id)object
                                                     keyPath:(NSString *)keyPath
                                                     handler:(nullable XCKeyValueObservingExpectationHandler)handler;
- (XCTestExpectation *)expectationForNotification:(NSString *)name
                                           object:(nullable id)object
                                          handler:(nullable XCNotificationExpectationHandler)handler;
- (XCTestExpectation *)expectationForNotification:(NSString *)name
                                           object:(nullable id)object
                               notificationCenter:(NSNotificationCenter *)center
                                          handler:(nullable XCNotificationExpectationHandler)handler;
- (XCTestExpectation *)expectationForPredicate:(NSPredicate *)predicate
                           evaluatedWithObject:(nullable id)object
                                       handler:(nullable XCPredicateExpectationHandler)handler;

/// Waits for all those that the methods above have made, and that nothing has waited for.
- (void)waitForExpectationsWithTimeout:(NSTimeInterval)seconds handler:(nullable XCWaitCompletionHandler)handler;

- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations;
- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations enforceOrder:(BOOL)inOrder;
- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations timeout:(NSTimeInterval)seconds;
- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations
                    timeout:(NSTimeInterval)seconds
               enforceOrder:(BOOL)inOrder;

@end

NS_ASSUME_NONNULL_END
