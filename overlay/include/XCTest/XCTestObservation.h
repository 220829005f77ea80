// What an observer is told as tests run.
#import <XCTest/XCTExpectedFailure.h>
#import <XCTest/XCTestCase.h>
#import <XCTest/XCTestSuite.h>

NS_ASSUME_NONNULL_BEGIN

@protocol XCTestObservation <NSObject>
@optional
- (void)testBundleWillStart:(NSBundle *)testBundle;
- (void)testBundleDidFinish:(NSBundle *)testBundle;

- (void)testSuiteWillStart:(XCTestSuite *)testSuite;
- (void)testSuite:(XCTestSuite *)testSuite didRecordIssue:(XCTIssue *)issue;
- (void)testSuite:(XCTestSuite *)testSuite didRecordExpectedFailure:(XCTExpectedFailure *)expectedFailure;
- (void)testSuiteDidFinish:(XCTestSuite *)testSuite;

- (void)testCaseWillStart:(XCTestCase *)testCase;
- (void)testCase:(XCTestCase *)testCase didRecordIssue:(XCTIssue *)issue;
- (void)testCase:(XCTestCase *)testCase didRecordExpectedFailure:(XCTExpectedFailure *)expectedFailure;
- (void)testCaseDidFinish:(XCTestCase *)testCase;

/// These two go to an observer that has no ...didRecordIssue:.
- (void)testSuite:(XCTestSuite *)testSuite
    didFailWithDescription:(NSString *)description
                    inFile:(nullable NSString *)filePath
                    atLine:(NSUInteger)lineNumber;
- (void)testCase:(XCTestCase *)testCase
    didFailWithDescription:(NSString *)description
                    inFile:(nullable NSString *)filePath
                    atLine:(NSUInteger)lineNumber;
@end

NS_ASSUME_NONNULL_END
