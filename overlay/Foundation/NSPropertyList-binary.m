// Base writes each distinct object of a binary property list once, and finds it by its hash. A collection's is
// only its count, so an archive of N objects took N * N comparisons.
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

// An archive's object is a dictionary of references, each of which is a dictionary of one number.
enum { levelsHashed = 3, largestHashedInside = 16 };

static NSUInteger hashContents(id object, int levels) {
    BOOL isDictionary = [object isKindOfClass:[NSDictionary class]];
    NSUInteger hash = [object hash];
    // The same collection may be inside many others, so the work on it there is bounded.
    if (levels == 0 || !(isDictionary || [object isKindOfClass:[NSArray class]]) ||
        (levels < levelsHashed && [object count] > largestHashedInside))
        return hash;
    for (id each in object) {
        if (isDictionary)
            hash += ([each hash] | 1) * (hashContents([object objectForKey:each], levels - 1) + 1);
        else
            hash = hash * 1000003 + hashContents(each, levels - 1);
    }
    return hash;
}

static NSUInteger hashItem(const void *item, NSUInteger (*size)(const void *)) {
    return hashContents((id)item, levelsHashed);
}

OX_WRAP("GSBinaryPLGenerator", "-setup", void, setUp) {
    setUpOriginal(self, _cmd);
    NSMapTable **indexes = OXIvar(self, "objectList"), *first = *indexes;
    NSPointerFunctions *keys = first.keyPointerFunctions;
    keys.hashFunction = hashItem;
    *indexes = [[NSMapTable alloc] initWithKeyPointerFunctions:keys
                                         valuePointerFunctions:first.valuePointerFunctions
                                                      capacity:0];
    [*indexes setObject:(id)1 forKey:*(id *)OXIvar(self, "root")];
    [first release];
}

#endif
