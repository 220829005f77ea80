// A subclass of an ordered set needs only Apple's primitive methods, and a loop takes from an enumerator
// only what it uses.
//! needs: arc apple-foundation
#include "test.h"

@interface Row : NSMutableOrderedSet
@end

@implementation Row {
    NSMutableArray *items;
}
- (instancetype)init {
    self = [super init];
    items = [NSMutableArray array];
    return self;
}
- (NSUInteger)count { return items.count; }
- (id)objectAtIndex:(NSUInteger)index { return items[index]; }
- (NSUInteger)indexOfObject:(id)object { return [items indexOfObject:object]; }
- (void)insertObject:(id)object atIndex:(NSUInteger)index { [items insertObject:object atIndex:index]; }
- (void)removeObjectAtIndex:(NSUInteger)index { [items removeObjectAtIndex:index]; }
- (void)replaceObjectAtIndex:(NSUInteger)index withObject:(id)object { items[index] = object; }
@end

int main(void) {
    @autoreleasepool {
        Row *row = [Row new];
        [row addObjectsFromArray:@[ @"a", @"b", @"c" ]];
        [row removeObject:@"b"];
        CHECK([row.array isEqual:(@[ @"a", @"c" ])]);
        CHECK([row.reverseObjectEnumerator.allObjects isEqual:(@[ @"c", @"a" ])]);

        NSEnumerator *rest = @[ @"x", @"y", @"z" ].objectEnumerator;
        for (NSString *first in rest)
            if ([first isEqual:@"x"])
                break;
        CHECK([rest.nextObject isEqual:@"y"]);
    }
}
