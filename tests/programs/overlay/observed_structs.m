// An observed object's setters get their structs whole, and its observers hear of each once.
//! needs: foundation|apple-foundation arc
#include "test.h"

typedef struct {
    double cells[16];
} Matrix;

@interface Shape : NSObject
@property(nonatomic) NSPoint origin;
@property(nonatomic) NSRect frame;
@property(nonatomic) NSRange span;
@property(nonatomic) Matrix matrix;
@property(nonatomic) bool hidden;
@end

static NSMutableArray *heard;

@implementation Shape
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    [heard addObject:[change objectForKey:NSKeyValueChangeNewKey]];
}
@end

int main(void) {
    @autoreleasepool {
        heard = [NSMutableArray array];
        Shape *shape = [Shape new], *observer = [Shape new];
        NSArray *keys = @[ @"origin", @"frame", @"span" ];
        for (NSString *key in keys)
            [shape addObserver:observer forKeyPath:key options:NSKeyValueObservingOptionNew context:NULL];
        CHECK([shape class] == [Shape class]);
#if ABI_APPLE_FOUNDATION
        CHECK([shape superclass] == [NSObject class]);
#endif
        shape.origin = NSMakePoint(1, 2);
        shape.frame = NSMakeRect(3, 4, 5, 6);
        shape.span = NSMakeRange(7, 8);
        CHECK_EQUAL(heard.count, 3);
        CHECK(NSEqualPoints([heard[0] pointValue], NSMakePoint(1, 2)));
        CHECK(NSEqualRects([heard[1] rectValue], NSMakeRect(3, 4, 5, 6)));
        CHECK(NSEqualRanges([heard[2] rangeValue], NSMakeRange(7, 8)));
#if ABI_APPLE_FOUNDATION
        keys = [keys arrayByAddingObjectsFromArray:@[ @"matrix", @"hidden" ]];
        for (NSString *key in [keys subarrayWithRange:NSMakeRange(3, 2)])
            [shape addObserver:observer forKeyPath:key options:NSKeyValueObservingOptionNew context:NULL];
        Matrix matrix = {{[0] = 1, [15] = 16}}, heardMatrix;
        shape.matrix = matrix;
        shape.hidden = true;
        [shape setValue:@NO forKey:@"hidden"];
        CHECK_EQUAL(heard.count, 6);
        [heard[3] getValue:&heardMatrix];
        CHECK(!memcmp(&heardMatrix, &matrix, sizeof matrix));
        CHECK([heard[4] isEqual:@YES] && [heard[5] isEqual:@NO]);
#endif
        for (NSString *key in keys)
            [shape removeObserver:observer forKeyPath:key context:NULL];
        NSUInteger count = heard.count;
        shape.span = NSMakeRange(0, 0);
        CHECK_EQUAL(heard.count, count);
    }
}
