// What XCTest's files share, and tests do not see.
#pragma once

#import <XCTest/XCTest.h>
#include <objc/runtime.h>

#pragma GCC visibility push(hidden)

// The suite or test case that is running innermost, on any thread.
XCTest *OXTRunningTest(void);
void OXTWhileRunning(XCTest *test, XCT_NOESCAPE void (^body)(void));

// Runs a test's own code. What that throws becomes a failure or a skip of `test`, and then the result is NO.
BOOL OXTGuard(XCTest *test, XCT_NOESCAPE void (^body)(void));

XCTIssue *OXTIssue(XCTIssueType type, NSString *description, XCTSourceCodeContext *context);
XCTIssue *OXTIssueAt(NSString *description, NSString *file, NSUInteger line, BOOL expected);
XCTIssue *OXTIssueForException(id exception);
// A `test` of nil is the one that is running.
void OXTRecord(XCTest *test, XCTIssue *issue);
// Raises NSInternalInconsistencyException.
void OXTMisuse(NSString *format, ...) __attribute__((noreturn, format(__NSString__, 1, 2)));

// The names of the activities that this thread is in, outermost first.
NSArray<NSString *> *OXTActivities(void);
// Whether this thread's run loop is being run by a waiter.
BOOL OXTIsWaiting(void);
// On the monotonic clock.
uint64_t OXTNanoseconds(void);

#pragma GCC visibility pop

// Called at each failure, for a debugger to stop at.
XCT_EXPORT void _XCTFailureBreakpoint(void);

@interface _XCTSkipFailureException : _XCTestCaseInterruptionException
@end

@interface XCTest ()
@property(readwrite) XCTestRun *testRun;
@end

@interface XCTestRun ()
// Not nil if the test was skipped.
@property(copy) NSString *ox_skipReason;
@end

@interface XCTestSuite ()
// Drops the tests that `isWanted` refuses, at any depth, and then the suites that are empty.
// `branch` is the child of this suite under which the test lies.
- (void)ox_keepTests:(XCT_NOESCAPE BOOL (^)(XCTest *branch, XCTest *test))isWanted;
// Asked just before each test of this suite would run.
@property(copy) BOOL (^ox_shouldRun)(XCTest *test);
@end

@interface XCTIssue ()
// Whether a run counts it among its exceptions.
@property(readonly) BOOL ox_isUnexpected;
@end

@interface XCTSourceCodeLocation ()
// As the compiler had it.
@property(readonly) NSString *ox_path;
@end

@interface XCTAttachment ()
@property(readonly) NSData *ox_payload;
@end

@interface XCTestCase ()
// Each of these is its own lock.
@property(readonly) NSMutableArray<XCTestExpectation *> *ox_expectations;
@property(readonly) NSMutableArray *ox_expectedFailures;
@property(readonly) NSMutableArray<XCTAttachment *> *ox_attachments;
@property(strong) id ox_meter;
@property BOOL ox_hasAllowance;
// Ends the test if it has failed, must not continue, and can be unwound from here.
- (void)ox_stopIfFailed;
@end

@interface XCTestCase (OXTExpectedFailures)
// nil if the issue is not expected.
- (XCTExpectedFailure *)ox_expectedFailureFor:(XCTIssue *)issue;
- (void)ox_closeExpectedFailures;
@end

@interface XCTestCase (OXTExpectations)
- (void)ox_closeExpectations;
@end

@interface XCTestExpectation ()
@property(readonly) XCTSourceCodeContext *ox_origin;
// 0 until it is fulfilled, and then larger than that of any fulfilled before.
@property(readonly) uint64_t ox_turn;
@property(readonly) BOOL ox_hasBeenWaitedOn;
// `wake` is called when it is fulfilled, and never after -ox_endWait has returned.
- (void)ox_beginWait:(void (^)(void))wake;
- (void)ox_endWait;
// For subclasses. -ox_poll says whether it wants to be called again soon.
- (BOOL)ox_poll;
- (void)ox_stopObserving;
@end

@interface XCTWaiter ()
@property(readonly) NSTimeInterval ox_timeout;
@end

// What the reporter is told beyond the public protocol.
@protocol OXTObservation <XCTestObservation>
@optional
- (void)ox_testCase:(XCTestCase *)test didNote:(NSString *)note;
- (void)ox_testCaseDidSetAllowance:(XCTestCase *)test;
@end

@interface XCTestObservationCenter ()
// Calls `tell` with each observer that has the method.
+ (void)ox_tell:(SEL)method with:(XCT_NOESCAPE void (^)(id<OXTObservation> observer))tell;
// The same, last observer first.
+ (void)ox_tellInReverse:(SEL)method with:(XCT_NOESCAPE void (^)(id<OXTObservation> observer))tell;
+ (void)ox_test:(XCTest *)test didRecordIssue:(XCTIssue *)issue;
@end
