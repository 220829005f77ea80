// The user default by which the old xctest tool was told what to run, and its values. Nothing here sets it.
#import <XCTest/XCTestDefines.h>

NS_ASSUME_NONNULL_BEGIN

static NSString *const XCTestScopeKey = @"XCTest";
static NSString *const XCTestScopeAll = @"All";
static NSString *const XCTestScopeNone = @"None";
static NSString *const XCTestScopeSelf = @"Self";

NS_ASSUME_NONNULL_END
