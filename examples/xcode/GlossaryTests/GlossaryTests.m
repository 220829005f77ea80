#import <Glossary/Glossary.h>
#import <XCTest/XCTest.h>

@interface GlossaryTests : XCTestCase
@end

@implementation GlossaryTests

- (void)testTermsAreFoundInAnyCase {
    XCTAssertEqualObjects([GLGlossary.standardGlossary meaningOfTerm:@"SELECTOR"], @"the name of a message");
    XCTAssertNil([GLGlossary.standardGlossary meaningOfTerm:@"port"]);
}

- (void)testAnotherFileIsRead {
    NSURL *url = [[NSBundle bundleForClass:self.class] URLForResource:@"sailing" withExtension:@"json"];
    GLGlossary *glossary = [[GLGlossary alloc] initWithContentsOfURL:url error:NULL];
    XCTAssertEqualObjects([glossary meaningOfTerm:@"port"], @"the left side of a boat");
}

- (void)testASearchAnswersOnTheMainThread {
    XCTestExpectation *answer = [self expectationWithDescription:@"the terms"];
    [GLGlossary.standardGlossary findTermsWithPrefix:@"C" completion:^(NSArray<NSString *> *terms) {
        XCTAssertTrue(NSThread.isMainThread);
        XCTAssertEqualObjects(terms, (@[ @"category", @"class" ]));
        [answer fulfill];
    }];
    [self waitForExpectationsWithTimeout:30 handler:nil];
}

@end
