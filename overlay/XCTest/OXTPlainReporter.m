// Prints each result. `-XCTest NAME`, which may repeat, picks a class or a Class/testMethod.
//! flags: -fobjc-arc -fobjc-arc-exceptions
#include "host.h"

// `oxobjc test --debug` stops in the function, and then breaks at the method.
XCT_EXPORT IMP OXTTestMethod;
XCT_EXPORT void OXTTestWillStart(void);

IMP OXTTestMethod;

__attribute__((noinline)) void OXTTestWillStart(void) {
    __asm__ volatile("" ::: "memory");
}

static void say(XCTest *test, NSString *text) {
    printf("%s: %s\n", (test.name ?: @"xctest").UTF8String, text.UTF8String);
    fflush(stdout);
}

@implementation OXTPlainReporter {
    _Atomic BOOL _hasFailed;
    NSUInteger _count;
}

- (int)exitStatus {
    return _count == 0 ? 2 : _hasFailed;
}

- (void)selectFrom:(XCTestSuite *)bundleSuite {
    NSMutableSet *names = [NSMutableSet new];
    NSArray *arguments = NSProcessInfo.processInfo.arguments;
    for (NSUInteger index = 1; index + 1 < arguments.count; index++) {
        if (![arguments[index] isEqual:@"-XCTest"])
            continue;
        NSString *name = arguments[index + 1];
        [names addObject:name];
        [names addObject:[NSString stringWithFormat:@"-[%@]", [name stringByReplacingOccurrencesOfString:@"/" withString:@" "]]];
    }
    [bundleSuite ox_keepTests:^BOOL(XCTest *suite, XCTest *test) {
        return !names.count || [names containsObject:suite.name] || [names containsObject:test.name];
    }];
    if (!(_count = bundleSuite.testCaseCount))
        say(nil, @"no test was found");
}

- (void)testCaseWillStart:(XCTestCase *)test {
    OXTTestMethod = class_getMethodImplementation(object_getClass(test), test.invocation.selector);
    OXTTestWillStart();
}

- (void)testSuite:(XCTestSuite *)suite didRecordIssue:(XCTIssue *)issue {
    _hasFailed = YES;
    say(suite, issue.description);
}

- (void)testCase:(XCTestCase *)test didRecordIssue:(XCTIssue *)issue {
    _hasFailed = YES;
    say(test, issue.description);
}

- (void)ox_testCase:(XCTestCase *)test didNote:(NSString *)note {
    say(test, note);
}

- (void)testCaseDidFinish:(XCTestCase *)test {
    say(test, !test.testRun.hasSucceeded ? @"FAILED" : test.testRun.hasBeenSkipped ? @"skipped" : @"passed");
}

@end
