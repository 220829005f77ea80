// The run of a suite, whose counts include those of its tests.
#import <XCTest/XCTestRun.h>

NS_ASSUME_NONNULL_BEGIN

@interface XCTestSuiteRun : XCTestRun

@property(readonly, copy) NSArray<XCTestRun *> *testRuns;

- (void)addTestRun:(XCTestRun *)testRun;

@end

NS_ASSUME_NONNULL_END
