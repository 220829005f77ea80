// Writes a document as JSON, parses it, and compares the two.
#include "kit.h"

@protocol JSONValue
- (void)writeTo:(MutableText *)output;
- (bool)matches:(id)other;
@end

@interface Number (JSON) <JSONValue>
@end

@implementation Number (JSON)
- (void)writeTo:(MutableText *)output {
    if (self.value > 9)
        [[Number numberWithValue:self.value / 10] writeTo:output];
    [output appendCharacter:'0' + self.value % 10];
}

- (bool)matches:(id)other { return [self isEqual:other]; }
@end

@interface Text (JSON) <JSONValue>
@end

@implementation Text (JSON)
- (void)writeTo:(MutableText *)output {
    [output appendCharacter:'"'];
    [output appendText:self];
    [output appendCharacter:'"'];
}

- (bool)matches:(id)other { return [self isEqual:other]; }
@end

@interface List (JSON) <JSONValue>
@end

@implementation List (JSON)
- (void)writeTo:(MutableText *)output {
    [output appendCharacter:'['];
    for (long i = 0; i < self.count; i++) {
        if (i)
            [output appendCharacter:','];
        [self[i] writeTo:output];
    }
    [output appendCharacter:']'];
}

- (bool)matches:(List *)other {
    for (long i = 0; i < self.count; i++)
        if (![self[i] matches:other[i]])
            return false;
    return self.count == other.count;
}
@end

@interface Map (JSON) <JSONValue>
@end

@implementation Map (JSON)
- (void)writeTo:(MutableText *)output {
    [output appendCharacter:'{'];
    List<Text *> *keys = self.allKeys;
    for (Text *key in keys) {
        [key writeTo:output];
        [output appendCharacter:':'];
        [self[key] writeTo:output];
        if (key != keys.lastObject)
            [output appendCharacter:','];
    }
    [output appendCharacter:'}'];
}

- (bool)matches:(Map *)other {
    for (Text *key in self.allKeys)
        if (![self[key] matches:other[key]])
            return false;
    return self.count == other.count;
}
@end

@interface JSONParser : Root
@property(nonatomic, copy) Text *input;
@property(nonatomic) long position;
@end

@implementation JSONParser
+ (id)objectWithText:(Text *)text {
    JSONParser *parser = [self new];
    parser.input = text;
    return [parser parseValue];
}

- (char)peek { return [self.input characterAtIndex:self.position]; }

- (bool)accept:(char)character {
    if (self.peek != character)
        return false;
    self.position++;
    return true;
}

- (Text *)parseRestOfText {
    long start = self.position;
    while (![self accept:'"'])
        self.position++;
    return [self.input textFrom:start to:self.position - 1];
}

- (List *)parseRestOfList {
    List *list = [List list];
    for (; ![self accept:']']; [self accept:','])
        [list addObject:[self parseValue]];
    return list;
}

- (Map *)parseRestOfMap {
    Map *map = [Map map];
    for (; ![self accept:'}']; [self accept:',']) {
        Text *key = [self parseValue];
        CHECK([self accept:':']);
        map[key] = [self parseValue];
    }
    return map;
}

- (id)parseValue {
    if ([self accept:'"'])
        return [self parseRestOfText];
    if ([self accept:'['])
        return [self parseRestOfList];
    if ([self accept:'{'])
        return [self parseRestOfMap];
    long value = 0;
    for (; self.peek >= '0' && self.peek <= '9'; self.position++)
        value = value * 10 + self.peek - '0';
    return [Number numberWithValue:value];
}
@end

static id makeValue(List<Text *> *words, int depth, unsigned long *seed) {
    if (depth == 0)
        return randomBelow(seed, 2) ? words[randomBelow(seed, words.count)]
                                    : [Number numberWithValue:randomBelow(seed, 100000)];
    List *list = [List list];
    Map *map = depth % 2 ? [Map map] : nil;
    for (long left = 3 + randomBelow(seed, 5); left > 0; left--) {
        [list addObject:makeValue(words, depth - 1, seed)];
        map[words[randomBelow(seed, words.count)]] = list.lastObject;
    }
    return map ?: list;
}

void json(void) {
    unsigned long seed = 1;
    List<Text *> *words = [List list];
    for (int i = 0; i < 50; i++)
        [words addObject:[Text textWithFormat:"field%d", i]];
    id<JSONValue> document = makeValue(words, 5, &seed);
    MutableText *text = [MutableText new];
    [document writeTo:text];
    CHECK(text.length > 10000 && [document matches:[JSONParser objectWithText:text]]);
}
