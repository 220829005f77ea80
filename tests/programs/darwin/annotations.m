// A header as a Mac library writes it compiles, and its structs can be boxed.
//! needs: foundation|apple-foundation arc
#include "test.h"

#if ABI_APPLE_FOUNDATION != (TARGET_OS_OSX + 0)
#  error "only code that does not define GNUSTEP is on a Mac"
#endif

NS_HEADER_AUDIT_BEGIN(nullability, sendability)

FOUNDATION_EXTERN NSString *const ShopErrorDomain API_AVAILABLE(macos(10.15));
typedef NS_ERROR_ENUM(ShopErrorDomain, ShopError) { ShopErrorClosed = -1 };
NS_ERROR_ENUM(ShopErrorDomain) { ShopErrorOther = 2 };
typedef NS_CLOSED_ENUM(UInt8, Aisle) { AisleFruit NS_SWIFT_NAME(fruit) };
typedef NSString *ShopKey NS_TYPED_EXTENSIBLE_ENUM;

NS_SWIFT_SENDABLE NS_CLASS_AVAILABLE_IOS(8_0) NS_SWIFT_NAME(Store)
@interface Shop : NSObject
@property (NS_NONATOMIC_IOSONLY, copy) NSString *__nullable name NS_REFINED_FOR_SWIFT;
+ (instancetype)new NS_UNAVAILABLE;
- (int)visit:(nullable NS_NOESCAPE void (^)(void))block as:(nullable Class)kind NS_REQUIRES_SUPER;
@end

NS_HEADER_AUDIT_END(nullability, sendability)

@implementation Shop
- (int)visit:(NS_NOESCAPE void (^)(void))block as:(Class)kind { return !block + !kind; }
@end

int main(void) {
    @autoreleasepool {
        CHECK(sizeof(ShopError) == sizeof(NSInteger) && sizeof(Aisle) == 1);
        const void *pointer = nil;
        CHECK_EQUAL([[[Shop alloc] init] visit:nil as:nil] + !pointer, 3);

        int reached = 0;
        if (@available(macOS 14.0, iOS 17.0, *)) reached = 1;
        CHECK(reached);

        NSRange range = NSMakeRange(3, 4);
        CHECK([@(range) isEqual:[NSValue valueWithRange:range]] && @(range).rangeValue.length == 4);
        CGRect rect = NSMakeRect(1, 2, 3, 4);
        CHECK([@(rect) isEqual:[NSValue valueWithRect:rect]]);
        CHECK(@(rect.origin).pointValue.y == 2 && @(rect.size).sizeValue.width == 3);
        NSEdgeInsets insets = {1, 2, 3, 4}, unboxed;
        [@(insets) getValue:&unboxed];
        CHECK(unboxed.right == 4);
#if ABI_APPLE_FOUNDATION
        CHECK_STRING(@encode(NSRect), "{CGRect={CGPoint=dd}{CGSize=dd}}");
#endif
    }
}
