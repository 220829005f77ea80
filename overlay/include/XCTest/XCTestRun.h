// The times and counts of one run of a test.
#import <XCTest/XCAbstractTest.h>
#import <XCTest/XCTIssue.h>

NS_ASSUME_NONNULL_BEGIN

@interface XCTestRun : NSObject

+ (instancetype)testRunWithTest:(XCTest *)test;
- (instancetype)initWithTest:(XCTest *)test;

@property(readonly, strong) XCTest *test;
@property(readonly, copy, nullable) NSDate *startDate;
@property(readonly, copy, nullable) NSDate *stopDate;
@property(readonly) NSTimeInterval totalDuration;
@property(readonly) NSTimeInterval testDuration;
@property(readonly) NSUInteger testCaseCount;
@property(readonly) NSUInteger executionCount;
@property(readonly) NSUInteger skipCount;
/// Failures other than uncaught exceptions and errors.
@property(readonly) NSUInteger failureCount;
@property(readonly) NSUInteger unexpectedExceptionCount;
@property(readonly) NSUInteger totalFailureCount;
/// NO until the run has stopped.
@property(readonly) BOOL hasSucceeded;
@property(readonly) BOOL hasBeenSkipped;

- (void)start;
- (void)stop;
- (void)recordIssue:(XCTIssue *)issue;
- (void)recordFailureWithDescription:(NSString *)description
                              inFile:(nullable NSString *)filePath
                              atLine:(NSUInteger)lineNumber
                            expected:(BOOL)expected;

@end

NS_ASSUME_NONNULL_END
