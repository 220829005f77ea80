// A class, and what gnustep-make would add to it.
#import <Foundation/Foundation.h>

@interface Widget : NSObject
@end

@implementation Widget
@end

@interface NSFramework_Kit : NSObject
@end

@implementation NSFramework_Kit
+ (NSString *)frameworkVersion {
    return @"1";
}
+ (NSString *const *)frameworkClasses {
    static NSString *none[] = {nil};
    return none;
}
@end
