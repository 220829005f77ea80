// Weak collections lose their objects, however they have grown, moved, been copied or been freed,
// and strong ones keep theirs for just as long as they should.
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

// A large table's count follows each death and each change, with no enumeration in between.
static void counting(void) {
    NSMutableArray *keys = [NSMutableArray new], *values = [NSMutableArray new];
    NSMapTable *table = [[NSMapTable alloc] initWithKeyOptions:NSMapTableWeakMemory valueOptions:NSMapTableWeakMemory capacity:0];
    for (int index = 0; index < COUNT; index++) {
        @autoreleasepool {
            [keys addObject:[Tracked new]];
            [values addObject:[Tracked new]];
            [table setObject:keys[index] forKey:keys[index]];
            [table setObject:values[index] forKey:keys[index]];
            CHECK_EQUAL(table.count, index + 1);
        }
    }
    for (int left = COUNT; left--;) {
        @autoreleasepool {
            if (left % 3 == 0)
                [table removeObjectForKey:keys.lastObject];
            if (left % 3 != 1)
                [keys removeLastObject];
            if (left % 3 != 2)
                [values removeLastObject];
        }
        CHECK_EQUAL(table.count, left);
        @autoreleasepool {
            if (left % 3)
                [left % 3 == 1 ? keys : values removeLastObject];
        }
    }
}

static void words(void) {
    NSPointerFunctionsOptions integers = NSPointerFunctionsOpaqueMemory | NSPointerFunctionsIntegerPersonality;
    NSMapTable *table = [NSMapTable mapTableWithKeyOptions:integers valueOptions:NSMapTableWeakMemory];
    Tracked *kept = [Tracked new];
    @autoreleasepool {
        for (long key = 0; key < 10; key++)
            NSMapInsert(table, (void *)key, (__bridge void *)(key == 7 ? kept : [Tracked new]));
    }
    CHECK(table.count == 1 && !NSMapGet(table, (void *)6) && NSMapGet([table copy], (void *)7) == (__bridge void *)kept);
}

static void strongMembers(void) {
    for (NSPointerFunctionsOptions options = 0; options <= NSHashTableObjectPointerPersonality; options += NSHashTableObjectPointerPersonality) {
        NSHashTable *set = [NSHashTable hashTableWithOptions:options];
        int before = living();
        @autoreleasepool {
            [set addObject:[Tracked new]];
            [set addObject:[Tracked new]];
            [set removeObject:[set.copy anyObject]];
        }
        CHECK_EQUAL(living(), before + 1);
    }
}

@implementation Tracked (Observing)
- (void)observe:(NSNotification *)notification {
    FAIL("an observer that has gone was told");
}
@end

static void observers(void) {
    @autoreleasepool {
        [NSNotificationCenter.defaultCenter addObserver:[Tracked new] selector:@selector(observe:) name:@"news" object:nil];
    }
    [NSNotificationCenter.defaultCenter postNotificationName:@"news" object:nil];
}

int main(void) {
    @autoreleasepool {
        counting();
        words();
        strongMembers();
        observers();
    }
    CHECK_EQUAL(living(), 0);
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
