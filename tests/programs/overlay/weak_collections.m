// Weak collections lose their objects, however they have grown, moved, been copied or been freed.
//! needs: foundation|apple-foundation arc
//! env: MALLOC_PERTURB_=90
#include "tracked.h"

enum { COUNT = 300 };

static NSUInteger enumerated(id<NSFastEnumeration> collection) {
    NSUInteger count = 0;
    for (id each in collection)
        count += each != nil;
    return count;
}

int main(void) {
    NSMutableArray *owners = [NSMutableArray new];
    NSPointerArray *array, *copied_array;
    NSHashTable *set, *copied_set;
    NSMapTable *by_weak, *to_weak, *copied_map;
    @autoreleasepool {
        array = [NSPointerArray weakObjectsPointerArray];
        set = [NSHashTable weakObjectsHashTable];
        by_weak = [NSMapTable weakToStrongObjectsMapTable];
        to_weak = [NSMapTable strongToWeakObjectsMapTable];
        NSMapTable *doomed = [NSMapTable weakToWeakObjectsMapTable];
        for (int index = 0; index < COUNT; index++) {
            Tracked *object = [Tracked new];
            [owners addObject:object];
            [array insertPointer:(__bridge void *)object atIndex:0];
            [set addObject:object];
            [set addObject:object];
            [by_weak setObject:@(index) forKey:object];
            [to_weak setObject:object forKey:@(index)];
            [doomed setObject:object forKey:object];
        }
        [array removePointerAtIndex:0];
        [set removeObject:owners.lastObject];
        [by_weak removeObjectForKey:owners.lastObject];
        [to_weak setObject:owners[0] forKey:@(COUNT - 1)];
        copied_array = [array copy];
        copied_set = [set copy];
        copied_map = [by_weak copy];
        CHECK(array.count == COUNT - 1 && set.count == COUNT - 1 && by_weak.count == COUNT - 1);
    }
    @autoreleasepool {
        [owners removeObjectsInRange:NSMakeRange(2, COUNT - 2)];
    }
    CHECK_EQUAL(living(), 2);
    @autoreleasepool {
        for (id collection in @[ array, copied_array, set, copied_set, by_weak, copied_map ])
            CHECK_EQUAL(enumerated(collection), 2);
        CHECK([set containsObject:owners[1]] && set.allObjects.count == 2);
        CHECK([[by_weak objectForKey:owners[1]] isEqual:@1] && [[copied_map objectForKey:owners[1]] isEqual:@1]);
        CHECK([to_weak objectForKey:@2] == nil && [to_weak objectForKey:@(COUNT - 1)] == owners[0]);
        CHECK_EQUAL(to_weak.objectEnumerator.allObjects.count, 3);
        CHECK(array.count == COUNT - 1 && [array pointerAtIndex:0] == NULL);
        [array compact];
        CHECK([array.allObjects isEqual:@[ owners[1], owners[0] ]] && array.count == 2);

        NSPointerArray *strong = [NSPointerArray strongObjectsPointerArray];
        for (id owner in owners)
            [strong insertPointer:(__bridge void *)owner atIndex:0];
        strong.count = 5;
        [strong compact];
        CHECK([[strong.copy allObjects] isEqual:array.allObjects] && strong.count == 2);
        [owners removeAllObjects];
    }
    CHECK_EQUAL(living(), 0);
}
