// Tests that run one after another.
#import <XCTest/XCAbstractTest.h>

NS_ASSUME_NONNULL_BEGIN

@interface XCTestSuite : XCTest

/// The default suite of every subclass of XCTestCase in the process.
@property(class, readonly) XCTestSuite *defaultTestSuite;

+ (instancetype)testSuiteForBundlePath:(NSString *)bundlePath;
/// `name` is "Class" or "Class/testMethod".
+ (instancetype)testSuiteForTestCaseWithName:(NSString *)name;
+ (instancetype)testSuiteForTestCaseClass:(Class)testCaseClass;
+ (instancetype)testSuiteWithName:(NSString *)name;
- (instancetype)initWithName:(NSString *)name;

@property(readonly, copy) NSArray<__kindof XCTest *> *tests;

- (void)addTest:(XCTest *)test;

@end

NS_ASSUME_NONNULL_END
