// The base class of tests, and how a failure finds the test that is running.
//! flags: -fobjc-arc -fobjc-arc-exceptions
#include "internal.h"

static XCTest *running;

XCTest *OXTRunningTest(void) {
    @synchronized([XCTest class]) {
        return running;
    }
}

static void setRunning(XCTest *test) {
    @synchronized([XCTest class]) {
        running = test;
    }
}

void OXTWhileRunning(XCTest *test, XCT_NOESCAPE void (^body)(void)) {
    XCTest *outer = OXTRunningTest();
    setRunning(test);
    @try {
        body();
    } @finally {
        setRunning(outer);
    }
}

XCTestCase *_XCTCurrentTestCase(void) {
    XCTest *test = OXTRunningTest();
    return [test isKindOfClass:[XCTestCase class]] ? (XCTestCase *)test : nil;
}

void OXTRecord(XCTest *test, XCTIssue *issue) {
    test = test ?: OXTRunningTest();
    if ([test respondsToSelector:@selector(recordIssue:)])
        [(XCTestCase *)test recordIssue:issue];
    else if (test.testRun)
        [test.testRun recordIssue:issue];
    else
        [XCTestObservationCenter ox_test:test didRecordIssue:issue];
}

BOOL OXTGuard(XCTest *test, XCT_NOESCAPE void (^body)(void)) {
    XCTIssue *issue;
    @try {
        body();
        return YES;
    } @catch (_XCTSkipFailureException *skip) {
        test.testRun.ox_skipReason = skip.reason;
    } @catch (_XCTestCaseInterruptionException *interruption) {
    } @catch (id exception) {
        issue = OXTIssueForException(exception);
    } @catch (...) {
        issue = OXTIssueForException(nil);
    }
    @try {
        if (issue)
            OXTRecord(test, issue);
    } @catch (_XCTestCaseInterruptionException *interruption) {
    }
    return NO;
}

void OXTMisuse(NSString *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    NSString *reason = [[NSString alloc] initWithFormat:format arguments:arguments];
    va_end(arguments);
    [NSException raise:NSInternalInconsistencyException format:@"API violation - %@", reason];
    abort();
}

@implementation XCTest

- (NSUInteger)testCaseCount {
    return 0;
}

- (NSString *)name {
    return NSStringFromClass(self.class);
}

- (NSString *)description {
    return self.name;
}

- (Class)testRunClass {
    return [XCTestRun class];
}

- (void)runTest {
    XCTestRun *run = [self.testRunClass testRunWithTest:self];
    self.testRun = run;
    [self performTest:run];
}

- (void)performTest:(XCTestRun *)run {
    OXTMisuse(@"%@ must override -performTest:", self.class);
}

- (void)setUpWithCompletionHandler:(void (^)(NSError *))completion {
    completion(nil);
}

- (BOOL)setUpWithError:(NSError **)error {
    return YES;
}

- (void)setUp {
}

- (void)tearDown {
}

- (BOOL)tearDownWithError:(NSError **)error {
    return YES;
}

- (void)tearDownWithCompletionHandler:(void (^)(NSError *))completion {
    completion(nil);
}

@end
