// An ordered set from part of a collection. Base reads past what it has copied, and has no factory for it.
#include "../support.h"

@implementation NSOrderedSet (OXRanges)

- (instancetype)initWithArray:(NSArray *)array range:(NSRange)range copyItems:(BOOL)copies {
    return [self initWithArray:[array subarrayWithRange:range] copyItems:copies];
}

- (instancetype)initWithOrderedSet:(NSOrderedSet *)other range:(NSRange)range copyItems:(BOOL)copies {
    return [self initWithArray:other.objectEnumerator.allObjects range:range copyItems:copies];
}

+ (instancetype)orderedSetWithOrderedSet:(NSOrderedSet *)other range:(NSRange)range copyItems:(BOOL)copies {
    return [[[self alloc] initWithOrderedSet:other range:range copyItems:copies] autorelease];
}

@end
