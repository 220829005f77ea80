// Edits of several members of an ordered set, which is their only owner.
//! needs: foundation
#include "test.h"

static NSMutableOrderedSet *letters(void) {
    NSMutableOrderedSet *set = [NSMutableOrderedSet orderedSet];
    for (const char *letter = "abcde"; *letter; letter++) {
        NSString *text = [[NSMutableString alloc] initWithFormat:@"%c", *letter];
        [set addObject:text];
        [text release];
    }
    return set;
}

#define CHECK_EDIT(expected, ...)                                                  \
    do {                                                                           \
        NSMutableOrderedSet *set = letters();                                      \
        [set __VA_ARGS__];                                                         \
        CHECK_STRING([set.array componentsJoinedByString:@""].UTF8String, expected); \
    } while (0)

int main(void) {
    @autoreleasepool {
        NSMutableIndexSet *some = [NSMutableIndexSet indexSetWithIndexesInRange:NSMakeRange(0, 2)];
        [some addIndex:4];
        CHECK_EDIT("cd", removeObjectsAtIndexes:some);
        CHECK_EDIT("cabed", moveObjectsAtIndexes:some toIndex:1);
        CHECK_EDIT("xycdz", replaceObjectsAtIndexes:some withObjects:@[ @"x", @"y", @"z" ]);
        CHECK_EDIT("ebcda", exchangeObjectAtIndex:4 withObjectAtIndex:0);
        CHECK_EDIT("d", intersectSet:[NSSet setWithObject:@"d"]);
        CHECK_EDIT("edcba", sortUsingComparator:^NSComparisonResult(NSString *first, NSString *second) { return [second compare:first]; });
    }
}
