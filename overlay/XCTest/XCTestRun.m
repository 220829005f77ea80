// Counts what happens in a run, and tells the observers.
//! flags: -fobjc-arc -fobjc-arc-exceptions
#include "internal.h"

@implementation XCTestRun {
    _Atomic NSUInteger _failures, _exceptions;
    // Not dates, since a test may have left NSDate mocked. 0 is not yet.
    uint64_t _started, _stopped;
}

+ (instancetype)testRunWithTest:(XCTest *)test {
    return [[self alloc] initWithTest:test];
}

- (instancetype)initWithTest:(XCTest *)test {
    if ((self = [super init]))
        _test = test;
    return self;
}

- (void)start {
    _started = OXTNanoseconds();
}

- (void)stop {
    _stopped = OXTNanoseconds();
}

static NSDate *dateOf(uint64_t time) {
    static NSTimeInterval origin;
    @synchronized([XCTestRun class]) {
        origin = origin ?: NSDate.timeIntervalSinceReferenceDate - OXTNanoseconds() / 1e9;
    }
    return time ? [NSDate dateWithTimeIntervalSinceReferenceDate:origin + time / 1e9] : nil;
}

- (NSDate *)startDate {
    return dateOf(_started);
}

- (NSDate *)stopDate {
    return dateOf(_stopped);
}

- (NSTimeInterval)totalDuration {
    return _stopped ? (_stopped - _started) / 1e9 : 0;
}

- (NSTimeInterval)testDuration {
    return self.totalDuration;
}

- (NSUInteger)testCaseCount {
    return _test.testCaseCount;
}

- (NSUInteger)executionCount {
    return _started != 0;
}

- (NSUInteger)skipCount {
    return self.ox_skipReason != nil;
}

- (NSUInteger)failureCount {
    return _failures;
}

- (NSUInteger)unexpectedExceptionCount {
    return _exceptions;
}

- (NSUInteger)totalFailureCount {
    return self.failureCount + self.unexpectedExceptionCount;
}

- (BOOL)hasSucceeded {
    return _stopped && self.totalFailureCount == 0;
}

- (BOOL)hasBeenSkipped {
    return self.ox_skipReason != nil;
}

- (void)recordIssue:(XCTIssue *)issue {
    if (issue.ox_isUnexpected)
        _exceptions++;
    else
        _failures++;
    [XCTestObservationCenter ox_test:_test didRecordIssue:issue];
}

- (void)recordFailureWithDescription:(NSString *)description
                              inFile:(NSString *)filePath
                              atLine:(NSUInteger)lineNumber
                            expected:(BOOL)expected {
    [self recordIssue:OXTIssueAt(description, filePath, lineNumber, expected)];
}

@end

@implementation XCTestCaseRun

- (void)start {
    [super start];
    [XCTestObservationCenter ox_tell:@selector(testCaseWillStart:)
                                with:^(id<OXTObservation> it) { [it testCaseWillStart:(XCTestCase *)self.test]; }];
}

- (void)stop {
    [super stop];
    [XCTestObservationCenter ox_tellInReverse:@selector(testCaseDidFinish:)
                                         with:^(id<OXTObservation> it) { [it testCaseDidFinish:(XCTestCase *)self.test]; }];
}

@end

@implementation XCTestSuiteRun {
    NSMutableArray<XCTestRun *> *_runs;
}

- (instancetype)initWithTest:(XCTest *)test {
    if ((self = [super initWithTest:test]))
        _runs = [NSMutableArray new];
    return self;
}

- (void)start {
    [super start];
    [XCTestObservationCenter ox_tell:@selector(testSuiteWillStart:)
                                with:^(id<OXTObservation> it) { [it testSuiteWillStart:(XCTestSuite *)self.test]; }];
}

- (void)stop {
    [super stop];
    [XCTestObservationCenter ox_tellInReverse:@selector(testSuiteDidFinish:)
                                         with:^(id<OXTObservation> it) { [it testSuiteDidFinish:(XCTestSuite *)self.test]; }];
}

- (NSArray *)testRuns {
    return [_runs copy];
}

- (void)addTestRun:(XCTestRun *)testRun {
    [_runs addObject:testRun];
}

- (double)ox_sum:(XCT_NOESCAPE double (^)(XCTestRun *run))part {
    double sum = 0;
    for (XCTestRun *run in _runs)
        sum += part(run);
    return sum;
}

- (NSTimeInterval)testDuration {
    return [self ox_sum:^double(XCTestRun *run) { return run.testDuration; }];
}

- (NSUInteger)executionCount {
    return [self ox_sum:^double(XCTestRun *run) { return run.executionCount; }];
}

- (NSUInteger)skipCount {
    return [self ox_sum:^double(XCTestRun *run) { return run.skipCount; }];
}

- (NSUInteger)failureCount {
    return super.failureCount + [self ox_sum:^double(XCTestRun *run) { return run.failureCount; }];
}

- (NSUInteger)unexpectedExceptionCount {
    return super.unexpectedExceptionCount + [self ox_sum:^double(XCTestRun *run) { return run.unexpectedExceptionCount; }];
}

@end
