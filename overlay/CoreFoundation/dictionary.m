#include "dictionary.h"

// A map table passes only itself to its callbacks, so its "not a key" marker leads back to the dictionary.
// That is the address of an ivar, which no key can have.
static ptrdiff_t offsetOfCallBacks;

static OXDictionary *ownerOf(NSMapTable *table) {
    const NSMapTableKeyCallBacks *callBacks = (void *)((char *)table + offsetOfCallBacks);
    return *(OXDictionary **)callBacks->notAKeyMarker;
}

static NSUInteger hashByCallBack(NSMapTable *table, const void *key) {
    return ownerOf(table)->hashKey(key);
}

static BOOL compareByCallBack(NSMapTable *table, const void *first, const void *second) {
    return OXSame(&ownerOf(table)->forKeys, first, second);
}

// Base's would drop the low bits, in which small integers differ.
static NSUInteger hashAddress(NSMapTable *table, const void *key) {
    return (NSUInteger)key;
}

static NSUInteger hashObject(NSMapTable *table, const void *key) {
    return [(id)key hash];
}

static BOOL compareObjects(NSMapTable *table, const void *first, const void *second) {
    return first == second || [(id)first isEqual:(id)second];
}

@implementation OXDictionary {
    OXDictionary *marker;
}

+ (void)initialize {
    offsetOfCallBacks = ivar_getOffset(class_getInstanceVariable(objc_getClass("NSConcreteMapTable"), "cb"));
}

- (instancetype)initWithAllocator:(CFAllocatorRef)given
                             keys:(CFArrayCallBacks)keys
                             hash:(CFDictionaryHashCallBack)hash
                           values:(CFArrayCallBacks)values {
    allocator = (CFAllocatorRef)[(id)given retain];
    forKeys = keys;
    forValues = values;
    hashKey = hash;
    marker = self;
    NSMapTableKeyCallBacks callBacks = {
        .hash = hash == CFHash ? hashObject : hash ? hashByCallBack : hashAddress,
        .isEqual = keys.equal == CFEqual ? compareObjects : keys.equal ? compareByCallBack : NULL,
        .notAKeyMarker = &marker,
    };
    table = NSCreateMapTable(callBacks, (NSMapTableValueCallBacks){0}, 0);
    return self;
}

- (instancetype)initWithCapacity:(NSUInteger)capacity {
    return [self init];
}

- (instancetype)init {
    return [self initWithAllocator:NULL keys:kCFTypeArrayCallBacks hash:CFHash values:kCFTypeArrayCallBacks];
}

- (void)dealloc {
    [self each:^(const void *key, const void *value) {
        OXDrop(&forKeys, allocator, key);
        OXDrop(&forValues, allocator, value);
    }];
    [table release];
    [(id)allocator release];
    [super dealloc];
}

- (void)each:(void (^)(const void *, const void *))visit {
    NSMapEnumerator entries = NSEnumerateMapTable(table);
    for (void *key, *value; NSNextMapEnumeratorPair(&entries, &key, &value);)
        visit(key, value);
    NSEndMapTableEnumeration(&entries);
}

// What is old is dropped last, since that may free what is new, or use the dictionary.
- (void)store:(const void *)value forKey:(const void *)key when:(OXStoring)cases {
    void *oldKey, *oldValue;
    BOOL present = NSMapMember(table, key, &oldKey, &oldValue);
    if (!(cases & (present ? OXIfPresent : OXIfAbsent)))
        return;
    BOOL replacesKey = present && cases & OXWithKey;
    key = present && !replacesKey ? oldKey : OXKeep(&forKeys, allocator, key);
    value = OXKeep(&forValues, allocator, value);
    if (replacesKey)
        NSMapRemove(table, oldKey);
    NSMapInsert(table, key, value);
    if (replacesKey)
        OXDrop(&forKeys, allocator, oldKey);
    if (present)
        OXDrop(&forValues, allocator, oldValue);
}

- (NSUInteger)count {
    return NSCountMapTable(table);
}

- (id)objectForKey:(id)key {
    return NSMapGet(table, key);
}

// This method promises a copy of the key, though CFDictionarySetValue does not.
- (void)setObject:(id)value forKey:(id)key {
    if (!key || !value)
        [NSException raise:NSInvalidArgumentException format:@"a dictionary's %s is nil", key ? "object" : "key"];
    id copy = forKeys.retain == OXRetainCallBack ? [key copy] : nil;
    [self store:value forKey:copy ?: key when:OXAlways];
    [copy release];
}

- (void)removeObjectForKey:(id)key {
    void *oldKey, *oldValue;
    if (NSMapMember(table, key, &oldKey, &oldValue)) {
        NSMapRemove(table, oldKey);
        OXDrop(&forKeys, allocator, oldKey);
        OXDrop(&forValues, allocator, oldValue);
    }
}

// An array that keeps nothing, of the keys or of the values.
- (CFMutableArrayRef)newArrayOfKeys:(BOOL)wantsKeys {
    CFMutableArrayRef array = CFArrayCreateMutable(NULL, 0, NULL);
    [self each:^(const void *key, const void *value) {
        CFArrayAppendValue(array, wantsKeys ? key : value);
    }];
    return array;
}

- (void)removeAllObjects {
    CFArrayRef keys = [self newArrayOfKeys:YES], values = [self newArrayOfKeys:NO];
    NSResetMapTable(table);
    for (CFIndex i = 0; i < CFArrayGetCount(keys); i++) {
        OXDrop(&forKeys, allocator, CFArrayGetValueAtIndex(keys, i));
        OXDrop(&forValues, allocator, CFArrayGetValueAtIndex(values, i));
    }
    CFRelease(keys);
    CFRelease(values);
}

- (NSEnumerator *)enumeratorOfKeys:(BOOL)wantsKeys {
    NSArray *array = CFBridgingRelease([self newArrayOfKeys:wantsKeys]);
    objc_setAssociatedObject(array, &offsetOfCallBacks, self, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    return array.objectEnumerator;
}

- (NSEnumerator *)keyEnumerator {
    return [self enumeratorOfKeys:YES];
}

- (NSEnumerator *)objectEnumerator {
    return [self enumeratorOfKeys:NO];
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id *)buffer count:(NSUInteger)room {
    return [table countByEnumeratingWithState:state objects:buffer count:room];
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    OXDictionary *copy = [[OXDictionary alloc] initWithAllocator:allocator keys:forKeys hash:hashKey values:forValues];
    [self each:^(const void *key, const void *value) {
        [copy store:value forKey:key when:OXAlways];
    }];
    return copy;
}

- (id)copyWithZone:(NSZone *)zone {
    return [self mutableCopyWithZone:zone];
}

- (BOOL)isEqualToDictionary:(NSDictionary *)other {
    __block BOOL same = other && other.count == self.count;
    [self each:^(const void *key, const void *value) {
        const void *theirs;
        same = same && CFDictionaryGetValueIfPresent((CFDictionaryRef)other, key, &theirs) &&
               OXSame(&forValues, value, theirs);
    }];
    return same;
}

- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level {
    NSMutableDictionary *texts = [NSMutableDictionary dictionary];
    [self each:^(const void *key, const void *value) {
        texts[OXDescribe(&forKeys, key)] =
            forValues.copyDescription == CFCopyDescription ? (id)value : OXDescribe(&forValues, value);
    }];
    return [texts descriptionWithLocale:locale indent:level];
}

@end
