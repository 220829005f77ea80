// What the programs have in place of a Foundation: a root class, boxes, text and containers.
#pragma once
#define BENCH_ARC
#include "Root.h"
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : checkFailed(__FILE__, __LINE__, #condition))
_Noreturn void checkFailed(const char *file, int line, const char *condition);

// The same numbers on every runtime, from 0 up to `limit`.
static inline long randomBelow(unsigned long *seed, long limit) {
    *seed = *seed * 6364136223846793005 + 1442695040888963407;
    return (long)(*seed >> 33) % limit;
}

// Apple's ABI has these in NSObject.
@interface Root (Basics)
+ (instancetype)new;
- (Class)class;
- (unsigned long)hash;
- (bool)isEqual:(id)other;
- (bool)isKindOfClass:(Class)cls;
- (bool)respondsToSelector:(SEL)selector;
- (id)copy;
@end

@protocol Comparable
- (int)compare:(id)other;
@end

@interface Number : Root <Comparable>
@property(nonatomic, readonly) long value;
+ (instancetype)numberWithValue:(long)value;
@end

@interface Text : Root <Comparable>
@property(nonatomic, readonly) long length;
@property(nonatomic, readonly) const char *bytes;
+ (instancetype)textWithBytes:(const char *)bytes length:(long)length;
+ (instancetype)textWithFormat:(const char *)format, ... __attribute__((format(printf, 1, 2)));
- (char)characterAtIndex:(long)index;
- (Text *)textFrom:(long)start to:(long)end;
@end

@interface MutableText : Text
- (void)appendCharacter:(char)character;
- (void)appendText:(Text *)text;
@end

typedef struct {
    unsigned long state;
    __unsafe_unretained id *items;
    unsigned long *mutations;
    unsigned long extra[5];
} EnumerationState;

@interface List<Element> : Root
@property(nonatomic, readonly) long count;
@property(nonatomic, readonly) Element lastObject;
+ (instancetype)list;
- (void)addObject:(Element)object;
- (void)removeLastObject;
- (void)removeObject:(Element)object;
- (Element)objectAtIndexedSubscript:(long)index;
- (void)setObject:(Element)object atIndexedSubscript:(long)index;
- (unsigned long)countByEnumeratingWithState:(EnumerationState *)state
                                     objects:(__unsafe_unretained id[])buffer
                                       count:(unsigned long)count;
@end

@interface Map<Key, Value> : Root
@property(nonatomic, readonly) long count;
@property(nonatomic, readonly) List<Key> *allKeys;
+ (instancetype)map;
- (Value)objectForKeyedSubscript:(Key)key;
// Setting nil removes the key.
- (void)setObject:(Value)object forKeyedSubscript:(Key)key;
@end

// A bounded queue between threads.
@interface Channel<Element> : Root
- (void)send:(Element)object;
- (void)close;
// Nil once the channel is closed and empty.
- (Element)receive;
@end

@protocol Job
- (void)run;
@end

// Runs each job on a thread of its own, and waits for them all.
void runInParallel(List<id<Job>> *jobs);
