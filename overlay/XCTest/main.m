// The host. A program that links XCTest and has no `main` of its own gets this one.
//! flags: -fobjc-arc -fobjc-arc-exceptions
#include "host.h"

#include <dlfcn.h>

// Foundation's own handler would exit, and leave no stack to show.
static void onUncaughtException(NSException *exception) {
    [XCTestObservationCenter ox_test:OXTRunningTest() didRecordIssue:OXTIssueForException(exception)];
    abort();
}

// With no bundle named, the tests are in the program itself.
static NSBundle *loadBundle(void) {
    const char *folder = getenv("XCTestBundlePath");
    if (!folder)
        return NSBundle.mainBundle;
    NSString *path = @(folder);
    NSString *library = [path stringByAppendingPathComponent:path.lastPathComponent.stringByDeletingPathExtension];
    if (!dlopen(library.fileSystemRepresentation, RTLD_LAZY | RTLD_GLOBAL)) {
        fprintf(stderr, "%s\n", dlerror());
        exit(2);
    }
    return [NSBundle bundleWithPath:path];
}

int main(void) {
    BOOL hasChannel = getenv("OXOBJC_TEST_CHANNEL") != NULL;
    if (hasChannel) {
        unsetenv("OXOBJC_TEST_CHANNEL");
        OXTOpenChannel();
    }
    @autoreleasepool {
        id<OXTReporter> reporter = hasChannel ? [OXTChannelReporter new] : [OXTPlainReporter new];
        [XCTestObservationCenter.sharedTestObservationCenter addTestObserver:reporter];
        NSSetUncaughtExceptionHandler(onUncaughtException);

        NSBundle *bundle = loadBundle();
        NSString *principalName = bundle.infoDictionary[@"NSPrincipalClass"];
        __attribute__((objc_precise_lifetime, unused)) id principal = principalName ? [NSClassFromString(principalName) new] : nil;
        [XCTestObservationCenter ox_tell:@selector(testBundleWillStart:)
                                    with:^(id<OXTObservation> it) { [it testBundleWillStart:bundle]; }];

        XCTestSuite *bundleSuite = [XCTestSuite testSuiteWithName:bundle.bundlePath.lastPathComponent];
        for (XCTest *suite in XCTestSuite.defaultTestSuite.tests)
            [bundleSuite addTest:suite];
        [reporter selectFrom:bundleSuite];
        XCTestSuite *all = [XCTestSuite testSuiteWithName:@"All tests"];
        [all addTest:bundleSuite];
        [all runTest];

        [XCTestObservationCenter ox_tellInReverse:@selector(testBundleDidFinish:)
                                             with:^(id<OXTObservation> it) { [it testBundleDidFinish:bundle]; }];
        // As on a Mac, the test cases are never deallocated.
        exit(reporter.exitStatus);
    }
}
