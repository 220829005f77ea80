// A class of tests. Each method test..., with no arguments, runs on an instance of its own.
#import <XCTest/XCAbstractTest.h>
#import <XCTest/XCTActivity.h>
#import <XCTest/XCTIssue.h>
#import <XCTest/XCTMeasureOptions.h>
#import <XCTest/XCTMetric.h>
#import <XCTest/XCTWaiter.h>

NS_ASSUME_NONNULL_BEGIN

@class XCTestSuite;

@interface XCTestCase : XCTest

+ (instancetype)testCaseWithInvocation:(nullable NSInvocation *)invocation;
- (instancetype)initWithInvocation:(nullable NSInvocation *)invocation;
+ (nullable instancetype)testCaseWithSelector:(SEL)selector;
- (instancetype)initWithSelector:(SEL)selector;

/// Override either of these to make tests at run time.
@property(class, readonly, copy) NSArray<NSInvocation *> *testInvocations;
@property(class, readonly) XCTestSuite *defaultTestSuite;

/// Called once, before and after all the tests of the class.
+ (void)setUp;
+ (void)tearDown;

@property(strong, nullable) NSInvocation *invocation;
/// YES by default. If NO, the first failure ends the test.
@property BOOL continueAfterFailure;
/// Setting this replaces `oxobjc test --timeout` for the rest of the test.
@property NSTimeInterval executionTimeAllowance;

/// Sets up, runs the test method, and tears down.
- (void)invokeTest;

/// The blocks run after the test method, the last one first.
- (void)addTeardownBlock:(void (^)(void))block;
- (void)addAsyncTeardownBlock:(void (^)(void (^completion)(NSError *_Nullable error)))block;

/// Every failure passes through both of these, so an override of either can change or drop it.
- (void)recordIssue:(XCTIssue *)issue;
- (void)recordFailureWithDescription:(NSString *)description
                              inFile:(NSString *)filePath
                              atLine:(NSUInteger)lineNumber
                            expected:(BOOL)expected;

@end

@interface XCTestCase (XCTActivity) <XCTActivity>
@end

typedef NSString *XCTPerformanceMetric;
XCT_EXPORT XCTPerformanceMetric const XCTPerformanceMetric_WallClockTime;

@interface XCTestCase (XCTPerformanceAnalysis)

@property(class, readonly, copy) NSArray<XCTPerformanceMetric> *defaultPerformanceMetrics;
@property(class, readonly, copy) NSArray<id<XCTMetric>> *defaultMetrics;
@property(class, readonly, copy) XCTMeasureOptions *defaultMeasureOptions;

/// These two run the block ten times.
- (void)measureBlock:(XCT_NOESCAPE void (^)(void))block;
- (void)measureMetrics:(NSArray<XCTPerformanceMetric> *)metrics
    automaticallyStartMeasuring:(BOOL)automaticallyStartMeasuring
                       forBlock:(XCT_NOESCAPE void (^)(void))block;

- (void)measureWithMetrics:(NSArray<id<XCTMetric>> *)metrics block:(XCT_NOESCAPE void (^)(void))block;
- (void)measureWithOptions:(XCTMeasureOptions *)options block:(XCT_NOESCAPE void (^)(void))block;
- (void)measureWithMetrics:(NSArray<id<XCTMetric>> *)metrics
                   options:(XCTMeasureOptions *)options
                     block:(XCT_NOESCAPE void (^)(void))block;

- (void)startMeasuring;
- (void)stopMeasuring;

@end

NS_ASSUME_NONNULL_END
