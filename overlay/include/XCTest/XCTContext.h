// Divides a test into activities, which its failures then name.
#import <XCTest/XCTActivity.h>

NS_ASSUME_NONNULL_BEGIN

@interface XCTContext : NSObject

+ (void)runActivityNamed:(NSString *)name block:(XCT_NOESCAPE void (^)(id<XCTActivity> activity))block;

@end

NS_ASSUME_NONNULL_END
