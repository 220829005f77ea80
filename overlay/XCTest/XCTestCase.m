// Finds a class's test methods, runs one, and records its failures.
//! flags: -fobjc-arc -fobjc-arc-exceptions
#include "internal.h"

#include <pthread.h>

typedef void (^Completion)(NSError *error);

static NSString *const throwingSuffix = @"AndReturnError:", *const asynchronousSuffix = @"WithCompletionHandler:";

static BOOL isTestMethod(Method method) {
    if (strncmp(sel_getName(method_getName(method)), "test", 4) != 0)
        return NO;
    NSString *name = NSStringFromSelector(method_getName(method));
    char result[2] = "";
    method_getReturnType(method, result, 1);
    switch (method_getNumberOfArguments(method)) {
    case 2:
        return *result == 'v';
    case 3:
        return *result == 'v' ? [name hasSuffix:asynchronousSuffix] : strchr("cB", *result) && [name hasSuffix:throwingSuffix];
    default:
        return NO;
    }
}

static NSInvocation *invocationOf(Class cls, SEL selector) {
    NSMethodSignature *signature = [cls instanceMethodSignatureForSelector:selector];
    NSInvocation *invocation = signature ? [NSInvocation invocationWithMethodSignature:signature] : nil;
    invocation.selector = selector;
    return invocation;
}

// A failure passes through both recording methods, whichever it enters by. This is the one half-way through.
static _Thread_local __unsafe_unretained XCTIssue *issueInTransit;

static void inTransit(XCTIssue *issue, XCT_NOESCAPE void (^body)(void)) {
    XCTIssue *outer = issueInTransit;
    issueInTransit = issue;
    @try {
        body();
    } @finally {
        issueInTransit = outer;
    }
}

@implementation XCTestCase {
    NSMutableArray<void (^)(void)> *_teardownBlocks;
    pthread_t _thread;
    // These two are only for `_thread`.
    BOOL _canUnwind;
    BOOL _wasWaiting;
    _Atomic BOOL _mustStop;
    _Atomic NSTimeInterval _allowance;
}

+ (NSArray *)testInvocations {
    NSMutableSet *names = [NSMutableSet new];
    for (Class cls = self; cls != [XCTestCase class]; cls = class_getSuperclass(cls)) {
        unsigned count;
        Method *methods = class_copyMethodList(cls, &count);
        for (unsigned index = 0; index < count; index++) {
            if (isTestMethod(methods[index]))
                [names addObject:NSStringFromSelector(method_getName(methods[index]))];
        }
        free(methods);
    }
    NSMutableArray *invocations = [NSMutableArray new];
    for (NSString *name in [names.allObjects sortedArrayUsingSelector:@selector(caseInsensitiveCompare:)])
        [invocations addObject:invocationOf(self, NSSelectorFromString(name))];
    return invocations;
}

+ (XCTestSuite *)defaultTestSuite {
    return [XCTestSuite testSuiteForTestCaseClass:self];
}

+ (void)setUp {
}

+ (void)tearDown {
}

+ (instancetype)testCaseWithInvocation:(NSInvocation *)invocation {
    return [[self alloc] initWithInvocation:invocation];
}

+ (instancetype)testCaseWithSelector:(SEL)selector {
    return [self instancesRespondToSelector:selector] ? [[self alloc] initWithSelector:selector] : nil;
}

- (instancetype)initWithSelector:(SEL)selector {
    return [self initWithInvocation:invocationOf(self.class, selector)];
}

// Subclasses override -init as often as -initWithInvocation:, and both must run.
- (instancetype)initWithInvocation:(NSInvocation *)invocation {
    if ((self = [self init]))
        self.invocation = invocation;
    return self;
}

- (instancetype)init {
    if ((self = [super init])) {
        _continueAfterFailure = YES;
        _allowance = 600;
        _teardownBlocks = [NSMutableArray new];
        _ox_expectations = [NSMutableArray new];
        _ox_expectedFailures = [NSMutableArray new];
        _ox_attachments = [NSMutableArray new];
    }
    return self;
}

- (NSString *)name {
    NSString *method = self.invocation.selector ? NSStringFromSelector(self.invocation.selector) : @"(no test)";
    for (NSString *suffix in @[ throwingSuffix, asynchronousSuffix ]) {
        if ([method hasSuffix:suffix])
            method = [method substringToIndex:method.length - suffix.length];
    }
    return [NSString stringWithFormat:@"-[%@ %@]", self.class, method];
}

- (NSUInteger)testCaseCount {
    return 1;
}

- (Class)testRunClass {
    return [XCTestCaseRun class];
}

- (NSTimeInterval)executionTimeAllowance {
    return _allowance;
}

- (void)setExecutionTimeAllowance:(NSTimeInterval)seconds {
    _allowance = seconds;
    self.ox_hasAllowance = YES;
    [XCTestObservationCenter ox_tell:@selector(ox_testCaseDidSetAllowance:)
                                with:^(id<OXTObservation> it) { [it ox_testCaseDidSetAllowance:self]; }];
}

#pragma mark Running

- (void)performTest:(XCTestRun *)run {
    self.testRun = run;
    OXTWhileRunning(self, ^{
        [run start];
        [self ox_step:^{ [self invokeTest]; }];
        [self ox_step:^{ [self ox_closeExpectations]; }];
        [self ox_step:^{ [self ox_closeExpectedFailures]; }];
        [run stop];
    });
}

// Runs a part of the test, which a failure may cut short. Says whether the next part should follow.
- (BOOL)ox_step:(XCT_NOESCAPE void (^)(void))body {
    BOOL couldUnwind = _canUnwind;
    _thread = pthread_self();
    _wasWaiting = OXTIsWaiting();
    _canUnwind = YES;
    _mustStop = NO;
    BOOL isWhole = OXTGuard(self, body) && !_mustStop;
    _canUnwind = couldUnwind;
    return isWhole;
}

- (BOOL)ox_throwingStep:(XCT_NOESCAPE BOOL (^)(NSError **error))body {
    __block BOOL succeeded = NO;
    BOOL isWhole = [self ox_step:^{
        NSError *error;
        if ((succeeded = body(&error)))
            return;
        NSString *text = [NSString stringWithFormat:@"failed with an error: %@", error.localizedDescription];
        XCTMutableIssue *issue = [[XCTMutableIssue alloc] initWithType:XCTIssueTypeThrownError compactDescription:text];
        issue.associatedError = error;
        [self recordIssue:issue];
    }];
    return isWhole && succeeded;
}

- (BOOL)ox_asynchronousStep:(XCT_NOESCAPE void (^)(Completion completion))body {
    return [self ox_throwingStep:^BOOL(NSError **error) {
        XCTestExpectation *done = [[XCTestExpectation alloc] initWithDescription:@"the completion handler"];
        __block NSError *result;
        body(^(NSError *given) {
            result = given;
            [done fulfill];
        });
        [XCTWaiter waitForExpectations:@[ done ]];
        return !(*error = result);
    }];
}

- (void)ox_invokeTestMethod {
    NSInvocation *invocation = self.invocation;
    NSString *name = invocation.selector ? NSStringFromSelector(invocation.selector) : nil;
    if ([name hasSuffix:throwingSuffix]) {
        [self ox_throwingStep:^BOOL(NSError **error) {
            BOOL succeeded;
            [invocation setArgument:&error atIndex:2];
            [invocation invokeWithTarget:self];
            [invocation getReturnValue:&succeeded];
            return succeeded;
        }];
    } else if ([name hasSuffix:asynchronousSuffix]) {
        [self ox_asynchronousStep:^(Completion completion) {
            [invocation setArgument:&completion atIndex:2];
            [invocation invokeWithTarget:self];
        }];
    } else {
        [self ox_step:^{ [invocation invokeWithTarget:self]; }];
    }
}

// The steps share a pool: without ARC, a test may use what its -setUp has only autoreleased.
- (void)invokeTest {
    @autoreleasepool {
        [self ox_invokeSteps];
    }
}

- (void)ox_invokeSteps {
    if ([self ox_asynchronousStep:^(Completion completion) { [self setUpWithCompletionHandler:completion]; }] &&
        [self ox_throwingStep:^(NSError **error) { return [self setUpWithError:error]; }] &&
        [self ox_step:^{ [self setUp]; }])
        [self ox_invokeTestMethod];
    for (void (^block)(void); (block = [self ox_takeTeardownBlock]); block = nil)
        [self ox_step:block];
    [self ox_step:^{ [self tearDown]; }];
    [self ox_throwingStep:^(NSError **error) { return [self tearDownWithError:error]; }];
    [self ox_asynchronousStep:^(Completion completion) { [self tearDownWithCompletionHandler:completion]; }];
}

- (void)addTeardownBlock:(void (^)(void))block {
    @synchronized(_teardownBlocks) {
        [_teardownBlocks addObject:[block copy]];
    }
}

- (void)addAsyncTeardownBlock:(void (^)(Completion))block {
    __weak XCTestCase *test = self;
    [self addTeardownBlock:^{ [test ox_asynchronousStep:block]; }];
}

- (id)ox_takeTeardownBlock {
    @synchronized(_teardownBlocks) {
        id block = _teardownBlocks.lastObject;
        if (block)
            [_teardownBlocks removeLastObject];
        return block;
    }
}

#pragma mark Failing

- (void)recordIssue:(XCTIssue *)issue {
    if (issueInTransit)
        return [self ox_commit:issue];
    XCTSourceCodeLocation *location = issue.sourceCodeContext.location;
    inTransit(issue, ^{
        [self recordFailureWithDescription:issue.compactDescription
                                    inFile:location.ox_path ?: @""
                                    atLine:location.lineNumber
                                  expected:!issue.ox_isUnexpected];
    });
}

- (void)recordFailureWithDescription:(NSString *)description
                              inFile:(NSString *)filePath
                              atLine:(NSUInteger)lineNumber
                            expected:(BOOL)expected {
    XCTIssue *given = OXTIssueAt(description, filePath.length ? filePath : nil, lineNumber, expected);
    XCTMutableIssue *issue = [issueInTransit mutableCopy];
    if (!issue)
        return inTransit(given, ^{ [self recordIssue:given]; });
    issue.compactDescription = description;
    if (given.sourceCodeContext.location)
        issue.sourceCodeContext = given.sourceCodeContext;
    [self ox_commit:issue];
}

// Apple does not declare this, but test frameworks report with it what they have caught.
- (void)_recordUnexpectedFailureWithDescription:(NSString *)description exception:(NSException *)exception {
    [self recordIssue:OXTIssue(XCTIssueTypeUncaughtException, description, OXTIssueForException(exception).sourceCodeContext)];
}

- (void)ox_commit:(XCTIssue *)issue {
    inTransit(nil, ^{
        // An instance that is only a helper, and never runs, must not lose its failures.
        if (!self.testRun && OXTRunningTest() != self)
            return OXTRecord(nil, issue);
        XCTExpectedFailure *expected = [self ox_expectedFailureFor:issue];
        if (expected) {
            [XCTestObservationCenter ox_tell:@selector(testCase:didRecordExpectedFailure:)
                                        with:^(id<OXTObservation> it) { [it testCase:self didRecordExpectedFailure:expected]; }];
        } else {
            for (XCTAttachment *attachment in issue.attachments)
                [self addAttachment:attachment];
            [self.testRun recordIssue:[issue copy]];
        }
        if (!self.continueAfterFailure)
            self->_mustStop = YES;
        [self ox_stopIfFailed];
    });
}

// A run loop would swallow the exception or die of it, so a waiter calls this again once it has returned.
- (void)ox_stopIfFailed {
    if (_mustStop && pthread_equal(_thread, pthread_self()) && _canUnwind && (_wasWaiting || !OXTIsWaiting()))
        @throw [[_XCTestCaseInterruptionException alloc] initWithName:@"_XCTestCaseInterruptionException"
                                                               reason:@"the test must not continue after a failure"
                                                             userInfo:nil];
}

@end
