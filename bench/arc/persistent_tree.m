// An immutable AVL tree: each insertion copies a path, and old versions stay as they were.
#include "kit.h"

@interface Tree : Root
@property(nonatomic, readonly) id<Comparable> key;
@property(nonatomic, readonly) Tree *left, *right;
@property(nonatomic, readonly) int height;
@end

@implementation Tree
+ (instancetype)treeWithLeft:(Tree *)left key:(id<Comparable>)key right:(Tree *)right {
    return [[self alloc] initWithLeft:left key:key right:right];
}

- (instancetype)initWithLeft:(Tree *)left key:(id<Comparable>)key right:(Tree *)right {
    if ((self = [super init])) {
        _left = left;
        _key = key;
        _right = right;
        _height = 1 + (left.height > right.height ? left.height : right.height);
    }
    return self;
}

- (int)lean { return self.right.height - self.left.height; }
- (Tree *)withLeft:(Tree *)left { return [Tree treeWithLeft:left key:self.key right:self.right]; }
- (Tree *)withRight:(Tree *)right { return [Tree treeWithLeft:self.left key:self.key right:right]; }
- (Tree *)rotatedLeft { return [self.right withLeft:[self withRight:self.right.left]]; }
- (Tree *)rotatedRight { return [self.left withRight:[self withLeft:self.left.right]]; }

- (Tree *)balanced {
    if (self.lean > 1)
        return (self.right.lean < 0 ? [self withRight:self.right.rotatedRight] : self).rotatedLeft;
    if (self.lean < -1)
        return (self.left.lean > 0 ? [self withLeft:self.left.rotatedLeft] : self).rotatedRight;
    return self;
}

+ (Tree *)tree:(Tree *)tree adding:(id<Comparable>)key {
    if (!tree)
        return [self treeWithLeft:nil key:key right:nil];
    if ([key compare:tree.key] < 0)
        return [tree withLeft:[self tree:tree.left adding:key]].balanced;
    return [tree withRight:[self tree:tree.right adding:key]].balanced;
}

- (bool)contains:(id<Comparable>)key {
    int order = [key compare:self.key];
    return order == 0 || [order < 0 ? self.left : self.right contains:key];
}

- (long)size { return 1 + self.left.size + self.right.size; }
@end

void persistentTree(void) {
    enum { KEYS = 5003, EVERY = 500 };
    List<Tree *> *versions = [List list];
    Tree *tree = nil;
    for (long i = 0; i < KEYS; i++)
        @autoreleasepool {
            if (i % EVERY == 0)
                [versions addObject:tree];
            tree = [Tree tree:tree adding:[Number numberWithValue:i * 1777 % KEYS]];
        }
    CHECK(tree.size == KEYS && tree.height < 18);
    for (long i = 0; i < KEYS; i++) {
        long version = i % versions.count;
        CHECK([versions[version] contains:[Number numberWithValue:i * 1777 % KEYS]] == (i < version * EVERY));
    }
}
