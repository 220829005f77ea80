// Suites, and the search for test classes.
//! flags: -fobjc-arc -fobjc-arc-exceptions
#include "internal.h"

// Its name is Apple's, by which test frameworks look for it.
@interface XCTestCaseSuite : XCTestSuite
@property Class testCaseClass;
@end

@implementation XCTestCaseSuite

- (void)setUp {
    [self.testCaseClass setUp];
}

- (void)tearDown {
    [self.testCaseClass tearDown];
}

@end

// A message would initialize every class in the process.
static BOOL isTestClass(Class cls) {
    Class base = [XCTestCase class];
    while (cls && (cls = class_getSuperclass(cls)) != base) {
    }
    return cls != Nil;
}

@implementation XCTestCase (OXTSearch)

// Apple does not declare this, but test frameworks replace it to hide or shuffle classes.
+ (NSArray<Class> *)allSubclasses {
    NSMutableArray *names = [NSMutableArray new], *found = [NSMutableArray new];
    unsigned count;
    Class *classes = objc_copyClassList(&count);
    for (unsigned index = 0; index < count; index++) {
        if (isTestClass(classes[index]))
            [names addObject:@(class_getName(classes[index]))];
    }
    free(classes);
    for (NSString *name in [names sortedArrayUsingSelector:@selector(compare:)])
        [found addObject:NSClassFromString(name)];
    return found;
}

@end

@implementation XCTestSuite {
    NSString *_name;
    // Apple's name too: test frameworks reach it by key-value coding.
    NSMutableArray<XCTest *> *_tests;
}

+ (instancetype)ox_suiteNamed:(NSString *)name ofClasses:(XCT_NOESCAPE BOOL (^)(Class cls))isWanted {
    XCTestSuite *all = [self testSuiteWithName:name];
    for (Class cls in [XCTestCase allSubclasses]) {
        OXTGuard(nil, ^{
            XCTestSuite *suite = isWanted(cls) ? [cls defaultTestSuite] : nil;
            if (suite)
                [all addTest:suite];
        });
    }
    return all;
}

+ (XCTestSuite *)defaultTestSuite {
    return [self ox_suiteNamed:@"All tests" ofClasses:^BOOL(Class cls) { return YES; }];
}

+ (instancetype)testSuiteForBundlePath:(NSString *)path {
    NSBundle *bundle = [NSBundle bundleWithPath:path];
    [bundle load];
    return [self ox_suiteNamed:path.lastPathComponent
                     ofClasses:^BOOL(Class cls) { return [NSBundle bundleForClass:cls] == bundle; }];
}

+ (instancetype)testSuiteForTestCaseWithName:(NSString *)name {
    NSArray<NSString *> *parts = [name componentsSeparatedByString:@"/"];
    Class cls = NSClassFromString(parts[0]);
    if (!isTestClass(cls))
        return [self testSuiteWithName:name];
    XCTestSuite *suite = [self testSuiteForTestCaseClass:cls];
    if (parts.count > 1) {
        SEL selector = NSSelectorFromString(parts[1]);
        [suite ox_keepTests:^BOOL(XCTest *branch, XCTest *test) { return [(XCTestCase *)test invocation].selector == selector; }];
    }
    return suite;
}

+ (instancetype)testSuiteForTestCaseClass:(Class)cls {
    XCTestCaseSuite *suite = [XCTestCaseSuite testSuiteWithName:NSStringFromClass(cls)];
    suite.testCaseClass = cls;
    for (NSInvocation *invocation in [cls testInvocations])
        [suite addTest:[cls testCaseWithInvocation:invocation]];
    return suite;
}

+ (instancetype)testSuiteWithName:(NSString *)name {
    return [[self alloc] initWithName:name];
}

- (instancetype)initWithName:(NSString *)name {
    if ((self = [super init])) {
        _name = [name copy];
        _tests = [NSMutableArray new];
    }
    return self;
}

- (instancetype)init {
    return [self initWithName:NSStringFromClass(self.class)];
}

- (NSString *)name {
    return _name;
}

- (NSArray *)tests {
    return [_tests copy];
}

- (void)addTest:(XCTest *)test {
    [_tests addObject:test];
}

- (NSUInteger)testCaseCount {
    NSUInteger count = 0;
    for (XCTest *test in self.tests)
        count += test.testCaseCount;
    return count;
}

- (Class)testRunClass {
    return [XCTestSuiteRun class];
}

- (void)ox_keepTests:(XCT_NOESCAPE BOOL (^)(XCTest *, XCTest *))isWanted {
    NSMutableArray *kept = [NSMutableArray new];
    for (XCTestSuite *test in self.tests) {
        // A suite that counts tests but lists none makes them as it runs, and so is taken or left whole.
        BOOL isList = [test isKindOfClass:[XCTestSuite class]] && (test.tests.count || !test.testCaseCount);
        if (isList)
            [test ox_keepTests:^(XCTest *branch, XCTest *leaf) { return isWanted(test, leaf); }];
        if (isList ? test.tests.count > 0 : isWanted(test, test))
            [kept addObject:test];
    }
    _tests = kept;
}

// For a test that its suite's set-up has kept from running.
static void skip(XCTest *test, NSString *skipReason) {
    XCTestRun *run = test.testRun = [test.testRunClass testRunWithTest:test];
    [run start];
    run.ox_skipReason = skipReason;
    if ([test isKindOfClass:[XCTestSuite class]]) {
        for (XCTest *inner in [(XCTestSuite *)test tests]) {
            skip(inner, skipReason);
            [(XCTestSuiteRun *)run addTestRun:inner.testRun];
        }
    }
    [run stop];
}

- (void)performTest:(XCTestRun *)run {
    self.testRun = run;
    OXTWhileRunning(self, ^{
        [run start];
        BOOL isReady = OXTGuard(self, ^{ [self setUp]; });
        for (XCTest *test in self.tests) {
            if (self.ox_shouldRun && !self.ox_shouldRun(test))
                continue;
            // A test guards its own code. What still escapes it should end the process, which is then unfit for the rest.
            @autoreleasepool {
                isReady ? [test runTest] : skip(test, run.ox_skipReason ?: @"its suite's set-up failed");
            }
            if (test.testRun)
                [(XCTestSuiteRun *)run addTestRun:test.testRun];
        }
        OXTGuard(self, ^{ [self tearDown]; });
        [run stop];
    });
}

@end
