// A subclass of a collection works with only its primitive methods.
//! needs: foundation|apple-foundation
#include "test.h"

@interface Squares : NSDictionary
@end

// The two Foundations declare the keys differently.
#pragma clang diagnostic ignored "-Wmismatched-parameter-types"

static int initialized;

@implementation Squares
- (id)initWithObjects:(const id[])objects forKeys:(const id<NSCopying>[])keys count:(NSUInteger)count {
    initialized++;
    return self;
}
- (id)init { return self; }
- (NSUInteger)count { return 2; }
- (id)objectForKey:(id)key { return [NSNumber numberWithInt:[key intValue] * [key intValue]]; }
- (NSEnumerator *)keyEnumerator { return [@"2 3" componentsSeparatedByString:@" "].objectEnumerator; }
@end

@interface Listed : NSMutableSet
@end

@implementation Listed {
    NSMutableArray *members;
}
- (id)init {
    members = [NSMutableArray array];
    return self;
}
- (id)initWithCapacity:(NSUInteger)capacity { return [self init]; }
- (NSUInteger)count { return members.count; }
- (id)member:(id)object { return [members containsObject:object] ? object : nil; }
- (NSEnumerator *)objectEnumerator { return members.objectEnumerator; }
- (void)addObject:(id)object { [members addObject:object]; }
- (void)removeObject:(id)object { [members removeObject:object]; }
@end

int main(void) {
    @autoreleasepool {
        Squares *squares = [[[Squares alloc] initWithDictionary:[NSDictionary dictionary]] autorelease];
        CHECK_EQUAL(initialized, 1);
        NSMutableDictionary *empty = [NSMutableDictionary dictionaryWithDictionary:[NSDictionary dictionary]];
        [empty setObject:@"a" forKey:@"b"];
        CHECK_EQUAL(empty.count, 1);
        CHECK_STRING([squares.objectEnumerator.allObjects componentsJoinedByString:@" "].UTF8String, "4 9");
        Listed *set = [[Listed new] autorelease];
        for (id key in squares)
            [set addObject:key];
        int sum = 0;
        for (id member in set)
            sum += [member intValue];
        CHECK_EQUAL(sum, 5);
        [set removeAllObjects];
        CHECK_EQUAL(set.count, 0);
        set = [Listed setWithObjects:@"a", @"b", @"c", @"d", nil];
        [set intersectSet:[NSSet setWithObjects:@"c", @"d", nil]];
        CHECK_STRING([set.allObjects componentsJoinedByString:@""].UTF8String, "cd");
    }
}
