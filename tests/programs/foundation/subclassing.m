// ARC classes extend Base's: its allocation, a class cluster, categories, protocols and properties.
//! needs: foundation arc
#include "support/threads.h"
#include "tracked.h"

@protocol Named <NSObject>
@property(copy) NSString *name;
@end

@interface Animal : NSObject <Named, NSCopying>
@property(strong) id friend;
@property(nonatomic) NSRange territory;
@property NSRect pen;
@end

@implementation Animal
@synthesize name;
- (id)copyWithZone:(NSZone *)zone {
    Animal *copy = [[self.class allocWithZone:zone] init];
    copy.name = self.name;
    return copy;
}
- (NSString *)description {
    return [NSString stringWithFormat:@"animal %@", self.name];
}
+ (NSString *)kind {
    return @"animal";
}
@end

@interface Ox : Animal
@property(nonatomic, strong) id cart;
@end

@implementation Ox
- (NSString *)description {
    return [super.description stringByAppendingString:@", an ox"];
}
+ (NSString *)kind {
    return [@"horned " stringByAppendingString:[super kind]];
}
@end

@interface Squares : NSArray
@end

@implementation Squares
- (instancetype)initWithObjects:(const id[])objects count:(NSUInteger)count {
    return self;
}
- (NSUInteger)count {
    return 4;
}
- (id)objectAtIndex:(NSUInteger)index {
    return @(index * index);
}
@end

@implementation NSString (Shouting)
- (NSString *)shouted {
    return [self.uppercaseString stringByAppendingString:@"!"];
}
@end

int main(void) {
    @autoreleasepool {
        Ox *ox = [Ox new];
        NSMutableString *name = [@"Babe" mutableCopy];
        ox.name = name;
        [name appendString:@" the blue"];
        ox.friend = [Tracked new];
        ox.cart = [Tracked new];
        ox.territory = NSMakeRange(3, 4);
        ox.pen = NSMakeRect(1, 2, 30, 40);

        NSString *described = [NSString stringWithFormat:@"%@", [ox copy]];
        CHECK_STRING(described.UTF8String, "animal Babe, an ox");
        CHECK_STRING([Ox kind].UTF8String, "horned animal");
        CHECK_EQUAL(NSMaxRange(ox.territory), 7);
        CHECK(NSEqualRects(ox.pen, NSMakeRect(1, 2, 30, 40)));
        CHECK([ox conformsToProtocol:@protocol(Named)]);
        CHECK([ox conformsToProtocol:@protocol(NSCopying)]);
        CHECK(![ox conformsToProtocol:@protocol(NSCoding)]);
        CHECK([@"text" conformsToProtocol:@protocol(NSCopying)]);
        CHECK(NSProtocolFromString(@"Named") == @protocol(Named));
        CHECK([ox isKindOfClass:NSClassFromString(@"Animal")]);
        CHECK_STRING([[Squares new] componentsJoinedByString:@" "].UTF8String, "0 1 4 9");
        CHECK_STRING(ox.name.shouted.UTF8String, "BABE!");

        on_threads(4, ^{
            for (int i = 0; i < 5000; i++) {
                ox.friend = [Tracked new];
                CHECK([ox.friend isKindOfClass:Tracked.class]);
            }
        });
    }
    CHECK_EQUAL(living(), 0);
}
