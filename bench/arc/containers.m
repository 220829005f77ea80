#include "kit.h"

@implementation List {
    __strong id *_items;
    long _capacity;
    unsigned long _mutations;
}

+ (instancetype)list { return [self new]; }

- (void)dealloc {
    for (long i = 0; i < _count; i++)
        _items[i] = nil;
    free(_items);
}

- (id)lastObject { return _count ? _items[_count - 1] : nil; }

- (void)addObject:(id)object {
    if (_count == _capacity) {
        _capacity = _capacity ? 2 * _capacity : 4;
        _items = (__strong id *)realloc((void *)_items, _capacity * sizeof(id));
        memset((void *)(_items + _count), 0, (_capacity - _count) * sizeof(id));
    }
    _items[_count++] = object;
    _mutations++;
}

- (void)removeLastObject {
    _items[--_count] = nil;
    _mutations++;
}

// The last object takes its place.
- (void)removeObject:(id)object {
    for (long i = 0; i < _count; i++) {
        if (_items[i] == object) {
            _items[i] = self.lastObject;
            return [self removeLastObject];
        }
    }
}

- (id)objectAtIndexedSubscript:(long)index {
    CHECK(index >= 0 && index < _count);
    return _items[index];
}

- (void)setObject:(id)object atIndexedSubscript:(long)index {
    CHECK(index >= 0 && index < _count);
    _items[index] = object;
}

- (unsigned long)countByEnumeratingWithState:(EnumerationState *)state
                                     objects:(__unsafe_unretained id[])buffer
                                       count:(unsigned long)count {
    state->items = (__unsafe_unretained id *)(void *)_items;
    state->mutations = &_mutations;
    return state->state++ ? 0 : _count;
}
@end

@interface MapEntry : Root
@property(nonatomic, strong) Root *key;
@property(nonatomic, strong) id value;
@property(nonatomic, strong) MapEntry *next;
@end

@implementation MapEntry
@end

@implementation Map {
    List<MapEntry *> *_buckets;
}

+ (instancetype)map { return [self new]; }

- (instancetype)init {
    if ((self = [super init]))
        [self resizeTo:7];
    return self;
}

- (void)link:(MapEntry *)entry {
    long index = entry.key.hash % _buckets.count;
    entry.next = _buckets[index];
    _buckets[index] = entry;
}

- (void)resizeTo:(long)size {
    List<MapEntry *> *old = _buckets;
    _buckets = [List list];
    while (_buckets.count < size)
        [_buckets addObject:nil];
    for (MapEntry *first in old) {
        for (MapEntry *entry = first, *next; entry; entry = next) {
            next = entry.next;
            [self link:entry];
        }
    }
}

- (MapEntry *)entryForKey:(Root *)key {
    MapEntry *entry = _buckets[key.hash % _buckets.count];
    while (entry && ![entry.key isEqual:key])
        entry = entry.next;
    return entry;
}

- (void)unlink:(MapEntry *)entry {
    long index = entry.key.hash % _buckets.count;
    MapEntry *before = nil;
    for (MapEntry *each = _buckets[index]; each != entry; each = each.next)
        before = each;
    if (before)
        before.next = entry.next;
    else
        _buckets[index] = entry.next;
    _count--;
}

- (id)objectForKeyedSubscript:(id)key { return [self entryForKey:key].value; }

- (void)setObject:(id)object forKeyedSubscript:(id)key {
    MapEntry *entry = [self entryForKey:key];
    if (entry && !object) {
        [self unlink:entry];
    } else if (!entry && object) {
        if (++_count > _buckets.count)
            [self resizeTo:2 * _count + 1];
        entry = [MapEntry new];
        entry.key = key;
        [self link:entry];
    }
    entry.value = object;
}

- (List *)allKeys {
    List *keys = [List list];
    for (MapEntry *first in _buckets)
        for (MapEntry *entry = first; entry; entry = entry.next)
            [keys addObject:entry.key];
    return keys;
}
@end
