// Searching backwards, Base counts the indexes from the wrong end. Searching concurrently, it finds
// any match in place of the first, and queues a block for each element. Compiled by gcc, it goes
// on calling a block that has said to stop.
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE
enum { BASE_STOPS = YES };
#else
enum { BASE_STOPS = NO };

OX_WRAP("NSSet", "-enumerateObjectsWithOptions:usingBlock:", void, enumerateSet, NSEnumerationOptions options,
        void (^block)(id, BOOL *)) {
    enumerateSetOriginal(self, _cmd, options, ^(id object, BOOL *stop) {
        if (!*stop)
            block(object, stop);
    });
}

OX_WRAP("NSDictionary", "-enumerateKeysAndObjectsWithOptions:usingBlock:", void, enumerateDictionary,
        NSEnumerationOptions options, void (^block)(id, id, BOOL *)) {
    enumerateDictionaryOriginal(self, _cmd, options, ^(id key, id object, BOOL *stop) {
        if (!*stop)
            block(key, object, stop);
    });
}
#endif

// Calls `visit` with each index until it sets the flag. A concurrent walk takes them in any order.
static void walk(NSUInteger count, NSEnumerationOptions options, void (^visit)(NSUInteger, BOOL *)) {
    BOOL stop = NO, *shared = &stop;
#ifdef OXOBJC_ABI_APPLE
    if (options & NSEnumerationConcurrent) {
        return dispatch_apply(count, DISPATCH_APPLY_AUTO, ^(size_t index) {
            BOOL stops = NO;
            if (!__atomic_load_n(shared, __ATOMIC_RELAXED))
                visit(index, &stops);
            if (stops)
                __atomic_store_n(shared, YES, __ATOMIC_RELAXED);
        });
    }
#endif
    for (NSUInteger step = 0; step < count && !stop; step++)
        visit(options & NSEnumerationReverse ? count - 1 - step : step, shared);
}

// `list` is an NSArray or an NSOrderedSet.
static NSIndexSet *search(NSArray *list, NSEnumerationOptions options, GSPredicateBlock test) {
    NSUInteger count = list.count;
    BOOL *passed = [[NSMutableData dataWithLength:count] mutableBytes];
    walk(count, options, ^(NSUInteger index, BOOL *stop) { passed[index] = test([list objectAtIndex:index], index, stop); });
    NSMutableIndexSet *found = [NSMutableIndexSet indexSet];
    for (NSUInteger index = 0; index < count; index++) {
        if (passed[index])
            [found addIndex:index];
    }
    return found;
}

static NSUInteger findFirst(NSArray *list, NSEnumerationOptions options, GSPredicateBlock test) {
    __block NSUInteger found = NSNotFound;
    walk(list.count, options & ~NSEnumerationConcurrent, ^(NSUInteger index, BOOL *stop) {
        if (test([list objectAtIndex:index], index, stop)) {
            found = index;
            *stop = YES;
        }
    });
    return found;
}

#define MEND(class)                                                                           \
    OX_WRAP(#class, "-indexesOfObjectsWithOptions:passingTest:", NSIndexSet *, search##class, \
            NSEnumerationOptions options, GSPredicateBlock test) {                            \
        if (BASE_STOPS && !options)                                                           \
            return search##class##Original(self, _cmd, options, test);                        \
        return search(self, options, test);                                                   \
    }                                                                                         \
    OX_WRAP(#class, "-indexOfObjectWithOptions:passingTest:", NSUInteger, find##class,        \
            NSEnumerationOptions options, GSPredicateBlock test) {                            \
        if (BASE_STOPS && !options)                                                           \
            return find##class##Original(self, _cmd, options, test);                          \
        return findFirst(self, options, test);                                                \
    }                                                                                         \
    OX_WRAP(#class, "-enumerateObjectsWithOptions:usingBlock:", void, enumerate##class,       \
            NSEnumerationOptions options, GSEnumeratorBlock block) {                          \
        if (BASE_STOPS && !(options & NSEnumerationConcurrent))                               \
            return enumerate##class##Original(self, _cmd, options, block);                    \
        walk([self count], options, ^(NSUInteger index, BOOL *stop) {                         \
            block([self objectAtIndex:index], index, stop);                                   \
        });                                                                                   \
    }

MEND(NSArray)
MEND(NSOrderedSet)
