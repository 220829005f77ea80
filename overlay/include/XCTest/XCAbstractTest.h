// What a test case and a suite have in common.
#import <XCTest/XCTestDefines.h>

NS_ASSUME_NONNULL_BEGIN

@class XCTestRun;

@interface XCTest : NSObject

@property(readonly) NSUInteger testCaseCount;
@property(readonly, copy) NSString *name;
@property(readonly, nullable) Class testRunClass;
/// nil until the test has begun.
@property(readonly, nullable) XCTestRun *testRun;

/// Makes a run of `testRunClass`, and passes it to -performTest:.
- (void)runTest;
- (void)performTest:(XCTestRun *)run;

/// Called before a test, in this order.
- (void)setUpWithCompletionHandler:(void (^)(NSError *_Nullable error))completion;
- (BOOL)setUpWithError:(NSError **)error;
- (void)setUp;

/// Called after a test and its teardown blocks, in this order, however the test ended.
- (void)tearDown;
- (BOOL)tearDownWithError:(NSError **)error;
- (void)tearDownWithCompletionHandler:(void (^)(NSError *_Nullable error))completion;

@end

NS_ASSUME_NONNULL_END
