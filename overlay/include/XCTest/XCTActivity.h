// A named part of a test.
#import <XCTest/XCTAttachment.h>

NS_ASSUME_NONNULL_BEGIN

@protocol XCTActivity <NSObject>

@property(readonly, copy) NSString *name;

- (void)addAttachment:(XCTAttachment *)attachment;

@end

NS_ASSUME_NONNULL_END
