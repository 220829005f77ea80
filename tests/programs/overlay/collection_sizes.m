// Collections keep their members as their buffers outgrow the runtime's heap, and equal members of a binary
// property list are still written once.
//! needs: apple-foundation arc
#include "test.h"

static NSData *binary(id list) {
    return [NSPropertyListSerialization dataWithPropertyList:list format:NSPropertyListBinaryFormat_v1_0 options:0 error:NULL];
}

int main(void) {
    @autoreleasepool {
        NSMutableArray *array = [NSMutableArray array];
        NSMutableDictionary *dictionary = [NSMutableDictionary dictionary];
        NSCountedSet *counted = [NSCountedSet set];
        for (int count = 0; count < 300; count++) {
            NSSet *set = [NSSet setWithArray:array];
            CHECK([set isEqual:[NSSet setWithArray:[[dictionary copy] allValues]]] && set.count == count);
            CHECK(counted.count == count && [[[array copy] mutableCopy] isEqual:array]);
            NSNumber *number = @(count - 20);
            CHECK(![set containsObject:number] && (count == 0 || [array.lastObject compare:number] == NSOrderedAscending));
            CHECK([number isEqual:@(count - 20.0)] && [number isEqual:@(count - 20L)] && ![number isEqual:number.stringValue]);
            [array addObject:dictionary[number] = number];
            [counted addObject:number];
        }

        NSMutableArray *distinct = [NSMutableArray array], *equal = [NSMutableArray array];
        for (NSNumber *number in array) {
            [distinct addObject:@{@"sizes" : @[ number, @{@"of" : number} ]}];
            [equal addObject:@{@"sizes" : @[ @1, @{@"of" : @1} ]}];
        }
        CHECK([[NSPropertyListSerialization propertyListWithData:binary(distinct) options:0 format:NULL error:NULL] isEqual:distinct]);
        CHECK(binary(equal).length < equal.count + 100);
    }
    return 0;
}
