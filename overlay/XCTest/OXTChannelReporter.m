// Tells `oxobjc test` what happens, and asks it what to run.
//! flags: -fobjc-arc -fobjc-arc-exceptions
#include "host.h"

static NSString *addressesOf(XCTSourceCodeContext *context) {
    NSMutableString *text = [NSMutableString new];
    for (XCTSourceCodeFrame *frame in context.callStack)
        [text appendFormat:@"%llx ", (unsigned long long)frame.address];
    return text;
}

static void sendIssue(NSString *kind, XCTIssue *issue, NSString *prefix) {
    NSMutableString *text = [prefix mutableCopy];
    for (NSString *activity in OXTActivities())
        [text appendFormat:@"%@: ", activity];
    [text appendString:issue.compactDescription ?: @""];
    if (issue.detailedDescription.length && ![issue.detailedDescription isEqual:issue.compactDescription])
        [text appendFormat:@"\n%@", issue.detailedDescription];
    XCTSourceCodeContext *context = issue.sourceCodeContext;
    OXTAsk(@[ kind, text, context.location.ox_path ?: @"", @(context.location.lineNumber), addressesOf(context) ]);
}

static void *const placeKey = (void *)&placeKey;

@interface OXTChannelReporter ()
// A test that this one runs in turn is its own affair, and is not reported.
@property XCTestCase *current;
@end

@implementation OXTChannelReporter

- (int)exitStatus {
    return 0;
}

- (void)selectFrom:(XCTestSuite *)bundleSuite {
    __block NSUInteger count = 0;
    [bundleSuite ox_keepTests:^BOOL(XCTest *suite, XCTest *test) {
        objc_setAssociatedObject(test, placeKey, @(count++), OBJC_ASSOCIATION_RETAIN);
        return OXTAsk(@[ @"found", suite.name ?: @"", test.name ?: @"" ]);
    }];
    OXTAsk(@[ @"listed" ]);
    bundleSuite.ox_shouldRun = ^BOOL(XCTest *suite) { return OXTAsk(@[ @"class", suite.name ?: @"" ]); };
}

- (void)testCaseWillStart:(XCTestCase *)test {
    if (self.current)
        return;
    self.current = test;
    OXTAsk(@[ @"start", objc_getAssociatedObject(test, placeKey) ?: @"", test.name ?: @"" ]);
    if (test.ox_hasAllowance)
        [self ox_testCaseDidSetAllowance:test];
}

- (void)testCase:(XCTestCase *)test didRecordIssue:(XCTIssue *)issue {
    if (test == self.current)
        sendIssue(@"failure", issue, @"");
    else if (test.testRun.stopDate || !self.current)
        sendIssue(@"failure", issue, [NSString stringWithFormat:@"after %@ had finished: ", test.name]);
}

- (void)testSuite:(XCTestSuite *)suite didRecordIssue:(XCTIssue *)issue {
    sendIssue(@"failure", issue, @"");
}

- (void)testCase:(XCTestCase *)test didRecordExpectedFailure:(XCTExpectedFailure *)failure {
    if (test == self.current)
        sendIssue(@"expected", failure.issue, failure.failureReason ? [failure.failureReason stringByAppendingString:@": "] : @"");
}

- (void)ox_testCase:(XCTestCase *)test didNote:(NSString *)note {
    if (test == self.current)
        OXTAsk(@[ @"note", note ]);
}

- (void)ox_testCaseDidSetAllowance:(XCTestCase *)test {
    if (test == self.current)
        OXTAsk(@[ @"allow", @(test.executionTimeAllowance) ]);
}

- (void)save:(XCTAttachment *)attachment of:(XCTestCase *)test {
    NSString *folder = [@(getenv("OXOBJC_TEST_ATTACHMENTS") ?: ".") stringByAppendingPathComponent:[NSUUID UUID].UUIDString];
    NSString *name = [attachment.name ?: @"attachment" stringByReplacingOccurrencesOfString:@"/" withString:@"-"];
    NSString *path = [folder stringByAppendingPathComponent:name];
    [NSFileManager.defaultManager createDirectoryAtPath:folder withIntermediateDirectories:YES attributes:nil error:NULL];
    BOOL isSaved = [attachment.ox_payload ?: [NSData data] writeToFile:path atomically:NO];
    [self ox_testCase:test didNote:[isSaved ? @"attached " : @"cannot write the attachment " stringByAppendingString:path]];
}

- (void)testCaseDidFinish:(XCTestCase *)test {
    if (test != self.current)
        return;
    XCTestRun *run = test.testRun;
    @synchronized(test.ox_attachments) {
        for (XCTAttachment *attachment in test.ox_attachments) {
            if (run.totalFailureCount || attachment.lifetime == XCTAttachmentLifetimeKeepAlways)
                [self save:attachment of:test];
        }
        [test.ox_attachments removeAllObjects];
    }
    if (run.hasBeenSkipped)
        OXTAsk(@[ @"skip", run.ox_skipReason ?: @"" ]);
    OXTAsk(@[ @"finish" ]);
    self.current = nil;
}

- (void)testBundleDidFinish:(NSBundle *)bundle {
    OXTAsk(@[ @"done" ]);
}

@end
