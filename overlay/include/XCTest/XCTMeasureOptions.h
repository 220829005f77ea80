// How a block is measured.
#import <XCTest/XCTestDefines.h>

NS_ASSUME_NONNULL_BEGIN

typedef NS_OPTIONS(NSUInteger, XCTMeasurementInvocationOptions) {
    XCTMeasurementInvocationNone = 0,
    XCTMeasurementInvocationManuallyStart = 1 << 0,
    XCTMeasurementInvocationManuallyStop = 1 << 1,
};

@interface XCTMeasureOptions : NSObject <NSCopying>

@property(class, readonly, copy) XCTMeasureOptions *defaultOptions;
@property(nonatomic) XCTMeasurementInvocationOptions invocationOptions;
/// 5 by default. The block runs once more than this, first, and that run is not counted.
@property(nonatomic) NSUInteger iterationCount;

@end

NS_ASSUME_NONNULL_END
