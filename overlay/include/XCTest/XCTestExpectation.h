// Something that should happen later, on any thread.
#import <XCTest/XCTestDefines.h>

NS_ASSUME_NONNULL_BEGIN

@interface XCTestExpectation : NSObject

- (instancetype)initWithDescription:(NSString *)expectationDescription;

@property(copy) NSString *expectationDescription;
/// An inverted expectation is one that must not be fulfilled.
@property(getter=isInverted) BOOL inverted;
@property(nonatomic) NSUInteger expectedFulfillmentCount;
/// Whether one -fulfill too many is a failure. It is for those from -expectationWithDescription:.
@property(nonatomic) BOOL assertForOverFulfill;

- (void)fulfill;

@end

NS_ASSUME_NONNULL_END
