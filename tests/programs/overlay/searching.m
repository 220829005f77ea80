// Arrays and ordered sets give a block the right indexes, in any direction and on any number of threads.
//! needs: foundation|apple-foundation arc
#include "test.h"

enum { COUNT = 1000 };

int main(void) {
    @autoreleasepool {
        NSMutableArray *numbers = [NSMutableArray array];
        NSMutableDictionary *table = [NSMutableDictionary dictionary];
        for (int index = 0; index < COUNT; index++) {
            [numbers addObject:@(index)];
            [table setObject:@(index) forKey:@(index)];
        }
        BOOL (^isTeen)(id, NSUInteger, BOOL *) = ^BOOL(id number, NSUInteger index, BOOL *stop) {
            CHECK_EQUAL([number intValue], index);
            return index >= 13 && index <= 19;
        };
        id ordered = [NSOrderedSet orderedSetWithArray:numbers];
        static _Atomic int sum;
        for (NSEnumerationOptions options = 0; options < 4; options++) {
            sum = 0;
            for (NSArray *list in @[ numbers, ordered ]) {
                NSIndexSet *teens = [list indexesOfObjectsWithOptions:options passingTest:isTeen];
                CHECK([teens isEqual:[NSIndexSet indexSetWithIndexesInRange:NSMakeRange(13, 7)]]);
                CHECK_EQUAL([list indexOfObjectWithOptions:options passingTest:isTeen], options & NSEnumerationReverse ? 19 : 13);
                [list enumerateObjectsWithOptions:options usingBlock:^(id number, NSUInteger index, BOOL *stop) { sum += index; }];
            }
            [table enumerateKeysAndObjectsWithOptions:options usingBlock:^(id key, id value, BOOL *stop) { sum += [value intValue]; }];
            [[NSSet setWithArray:numbers] enumerateObjectsWithOptions:options usingBlock:^(id number, BOOL *stop) { sum += [number intValue]; }];
            CHECK_EQUAL(sum, 4 * COUNT * (COUNT - 1) / 2);
        }
        sum = 0;
        [numbers enumerateObjectsUsingBlock:^(id number, NSUInteger index, BOOL *stop) { sum += *stop = YES; }];
        [table enumerateKeysAndObjectsUsingBlock:^(id key, id value, BOOL *stop) { sum += *stop = YES; }];
        [[NSSet setWithArray:numbers] enumerateObjectsUsingBlock:^(id number, BOOL *stop) { sum += *stop = YES; }];
        CHECK_EQUAL(sum, 3);

        NSIndexSet *every = [NSIndexSet indexSetWithIndexesInRange:NSMakeRange(0, NSIntegerMax)];
        CHECK([every containsIndex:7] && every.lastIndex == NSNotFound - 1);
    }
}
