// Failures that are known, and so do not fail their test.
#import <XCTest/XCTIssue.h>

NS_ASSUME_NONNULL_BEGIN

@interface XCTExpectedFailureOptions : NSObject <NSCopying>

+ (XCTExpectedFailureOptions *)nonStrictOptions;

/// Chooses the issues that are expected. By default all are.
@property(copy) BOOL (^issueMatcher)(XCTIssue *issue);
/// If NO, nothing is expected.
@property(getter=isEnabled) BOOL enabled;
/// If YES, as by default, it is a failure that nothing fails.
@property(getter=isStrict) BOOL strict;

@end

@interface XCTExpectedFailure : NSObject

@property(readonly, copy, nullable) NSString *failureReason;
@property(readonly) XCTIssue *issue;

@end

/// These hold for the rest of the test.
XCT_EXPORT void XCTExpectFailure(NSString *_Nullable reason);
XCT_EXPORT void XCTExpectFailureWithOptions(NSString *_Nullable reason, XCTExpectedFailureOptions *options);

/// These hold while the block runs.
XCT_EXPORT void XCTExpectFailureInBlock(NSString *_Nullable reason, XCT_NOESCAPE void (^block)(void));
XCT_EXPORT void XCTExpectFailureWithOptionsInBlock(NSString *_Nullable reason, XCTExpectedFailureOptions *options,
                                                   XCT_NOESCAPE void (^block)(void));

NS_ASSUME_NONNULL_END
