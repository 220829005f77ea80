// An observed object's setters get their structs whole, and its observers hear of each once.
//! needs: foundation|apple-foundation arc
#include "test.h"

@interface Shape : NSObject
@property(nonatomic) NSPoint origin;
@property(nonatomic) NSRect frame;
@property(nonatomic) NSRange span;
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
        shape.origin = NSMakePoint(1, 2);
        shape.frame = NSMakeRect(3, 4, 5, 6);
        shape.span = NSMakeRange(7, 8);
        CHECK_EQUAL(heard.count, 3);
        CHECK(NSEqualPoints([heard[0] pointValue], NSMakePoint(1, 2)));
        CHECK(NSEqualRects([heard[1] rectValue], NSMakeRect(3, 4, 5, 6)));
        CHECK(NSEqualRanges([heard[2] rangeValue], NSMakeRange(7, 8)));
        for (NSString *key in keys)
            [shape removeObserver:observer forKeyPath:key];
    }
}
