// Ends a test as neither passed nor failed. Each may end with a message, as an assertion may.
#import <XCTest/XCTestAssertionsImpl.h>

NS_ASSUME_NONNULL_BEGIN

XCT_EXPORT void _XCTSkipHandler(const char *filePath, NSUInteger lineNumber, NSString *_Nullable condition,
                                NSString *_Nullable format, ...) __attribute__((noreturn));

#define XCTSkip(...) _XCTSkipHandler(__FILE__, __LINE__, nil, @"" __VA_ARGS__)
#define XCTSkipIf(a, ...) ((a) ? _XCTSkipHandler(__FILE__, __LINE__, @"(" #a ") is true", @"" __VA_ARGS__) : (void)0)
#define XCTSkipUnless(a, ...) ((a) ? (void)0 : _XCTSkipHandler(__FILE__, __LINE__, @"(" #a ") is false", @"" __VA_ARGS__))

NS_ASSUME_NONNULL_END
