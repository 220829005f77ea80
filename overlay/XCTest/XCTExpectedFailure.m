// The stretches of a test in which failures are expected.
//! flags: -fobjc-arc -fobjc-arc-exceptions
#include "internal.h"

@implementation XCTExpectedFailureOptions

+ (XCTExpectedFailureOptions *)nonStrictOptions {
    XCTExpectedFailureOptions *options = [self new];
    options.strict = NO;
    return options;
}

- (instancetype)init {
    if ((self = [super init])) {
        _issueMatcher = ^BOOL(XCTIssue *issue) { return YES; };
        _enabled = _strict = YES;
    }
    return self;
}

- (id)copyWithZone:(NSZone *)zone {
    XCTExpectedFailureOptions *copy = [self.class new];
    copy.issueMatcher = self.issueMatcher;
    copy.enabled = self.enabled;
    copy.strict = self.strict;
    return copy;
}

@end

@interface XCTExpectedFailure ()
@property(readwrite, copy) NSString *failureReason;
@property(readwrite) XCTIssue *issue;
@end

@implementation XCTExpectedFailure
@end

@interface OXTFailureScope : NSObject
@property(copy) NSString *reason;
@property(copy) XCTExpectedFailureOptions *options;
@property XCTSourceCodeContext *origin;
// A scope of the main thread holds for every thread, and any other only for its own.
@property NSThread *thread;
@property BOOL hasMatched;
@end

@implementation OXTFailureScope
@end

static NSArray<OXTFailureScope *> *scopesOf(XCTestCase *test) {
    @synchronized(test.ox_expectedFailures) {
        return [test.ox_expectedFailures copy];
    }
}

static OXTFailureScope *openScope(XCTestCase *test, NSString *reason, XCTExpectedFailureOptions *options) {
    if (!test)
        OXTMisuse(@"a failure can be expected only while a test is running");
    if (!options.enabled)
        return nil;
    OXTFailureScope *scope = [OXTFailureScope new];
    scope.reason = reason;
    scope.options = options;
    scope.origin = [XCTSourceCodeContext new];
    scope.thread = NSThread.currentThread;
    @synchronized(test.ox_expectedFailures) {
        [test.ox_expectedFailures addObject:scope];
    }
    return scope;
}

static void closeScope(XCTestCase *test, OXTFailureScope *scope) {
    @synchronized(test.ox_expectedFailures) {
        [test.ox_expectedFailures removeObjectIdenticalTo:scope];
    }
    if (scope.options.strict && !scope.hasMatched && !test.testRun.hasBeenSkipped) {
        NSString *text = [NSString stringWithFormat:@"Expected failure '%@' but none recorded", scope.reason ?: @""];
        [test recordIssue:OXTIssue(XCTIssueTypeUnmatchedExpectedFailure, text, scope.origin)];
    }
}

@implementation XCTestCase (OXTExpectedFailures)

- (XCTExpectedFailure *)ox_expectedFailureFor:(XCTIssue *)issue {
    if (issue.type == XCTIssueTypeUnmatchedExpectedFailure)
        return nil;
    for (OXTFailureScope *scope in scopesOf(self).reverseObjectEnumerator) {
        BOOL applies = scope.thread.isMainThread || scope.thread == NSThread.currentThread;
        if (applies && (!scope.options.issueMatcher || scope.options.issueMatcher(issue))) {
            scope.hasMatched = YES;
            XCTExpectedFailure *failure = [XCTExpectedFailure new];
            failure.failureReason = scope.reason;
            failure.issue = [issue copy];
            return failure;
        }
    }
    return nil;
}

- (void)ox_closeExpectedFailures {
    for (OXTFailureScope *scope in scopesOf(self))
        closeScope(self, scope);
}

@end

void XCTExpectFailure(NSString *reason) {
    XCTExpectFailureWithOptions(reason, [XCTExpectedFailureOptions new]);
}

void XCTExpectFailureWithOptions(NSString *reason, XCTExpectedFailureOptions *options) {
    openScope(_XCTCurrentTestCase(), reason, options);
}

void XCTExpectFailureInBlock(NSString *reason, XCT_NOESCAPE void (^block)(void)) {
    XCTExpectFailureWithOptionsInBlock(reason, [XCTExpectedFailureOptions new], block);
}

void XCTExpectFailureWithOptionsInBlock(NSString *reason, XCTExpectedFailureOptions *options, XCT_NOESCAPE void (^block)(void)) {
    XCTestCase *test = _XCTCurrentTestCase();
    OXTFailureScope *scope = openScope(test, reason, options);
    if (!scope)
        return block();
    @try {
        @try {
            block();
        } @catch (_XCTestCaseInterruptionException *interruption) {
            @throw;
        } @catch (id exception) {
            [test recordIssue:OXTIssueForException(exception)];
        }
    } @catch (_XCTestCaseInterruptionException *interruption) {
        // The rest of the block has not had its chance to fail.
        scope.hasMatched = YES;
        @throw;
    } @finally {
        closeScope(test, scope);
    }
}
