#include "dictionary.h"

const CFDictionaryKeyCallBacks kCFTypeDictionaryKeyCallBacks = {
    0, OXRetainCallBack, OXReleaseCallBack, CFCopyDescription, CFEqual, CFHash};
const CFDictionaryKeyCallBacks kCFCopyStringDictionaryKeyCallBacks = {
    0, OXCopyCallBack, OXReleaseCallBack, CFCopyDescription, CFEqual, CFHash};
const CFDictionaryValueCallBacks kCFTypeDictionaryValueCallBacks = {
    0, OXRetainCallBack, OXReleaseCallBack, CFCopyDescription, CFEqual};

OX_BRIDGE(CFDictionary, NSDictionary)

static OXDictionary *asCustom(CFDictionaryRef dictionary) {
    return object_getClass((id)dictionary) == [OXDictionary class] ? (OXDictionary *)dictionary : nil;
}

static void each(CFDictionaryRef dictionary, void (^visit)(const void *key, const void *value)) {
    if (asCustom(dictionary))
        return [(OXDictionary *)dictionary each:visit];
    for (id key in (NSDictionary *)dictionary)
        visit(key, [(NSDictionary *)dictionary objectForKey:key]);
}

static void store(CFMutableDictionaryRef dictionary, const void *key, const void *value, OXStoring cases) {
    if (asCustom(dictionary))
        [(OXDictionary *)dictionary store:value forKey:key when:cases];
    else if (cases == OXAlways || cases == (CFDictionaryGetValue(dictionary, key) ? OXIfPresent : OXIfAbsent))
        [(NSMutableDictionary *)dictionary setObject:(id)value forKey:(id)key];
}

CFMutableDictionaryRef CFDictionaryCreateMutable(CFAllocatorRef allocator, CFIndex capacity,
                                                 const CFDictionaryKeyCallBacks *forKeys,
                                                 const CFDictionaryValueCallBacks *forValues) {
    return (CFMutableDictionaryRef)[[OXDictionary alloc] initWithAllocator:allocator
                                                                      keys:OX_ARRAY_CALLBACKS(forKeys)
                                                                      hash:forKeys ? forKeys->hash : NULL
                                                                    values:OX_ARRAY_CALLBACKS(forValues)];
}

CFDictionaryRef CFDictionaryCreate(CFAllocatorRef allocator, const void **keys, const void **values, CFIndex count,
                                   const CFDictionaryKeyCallBacks *forKeys,
                                   const CFDictionaryValueCallBacks *forValues) {
    CFMutableDictionaryRef dictionary = CFDictionaryCreateMutable(allocator, count, forKeys, forValues);
    for (CFIndex i = 0; i < count; i++)
        CFDictionaryAddValue(dictionary, keys[i], values[i]);
    return dictionary;
}

CFDictionaryRef CFDictionaryCreateCopy(CFAllocatorRef allocator, CFDictionaryRef dictionary) {
    return (CFDictionaryRef)([asCustom(dictionary) copy]
                                 ?: OX_POOLED([[NSDictionary alloc] initWithDictionary:(NSDictionary *)dictionary]));
}

CFMutableDictionaryRef CFDictionaryCreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity,
                                                     CFDictionaryRef dictionary) {
    if (asCustom(dictionary))
        return (CFMutableDictionaryRef)[(OXDictionary *)dictionary mutableCopy];
    CFMutableDictionaryRef copy = (CFMutableDictionaryRef)[OXDictionary new];
    each(dictionary, ^(const void *key, const void *value) {
        CFDictionarySetValue(copy, key, value);
    });
    return copy;
}

CFIndex CFDictionaryGetCount(CFDictionaryRef dictionary) {
    return [(NSDictionary *)dictionary count];
}

const void *CFDictionaryGetValue(CFDictionaryRef dictionary, const void *key) {
    return [(NSDictionary *)dictionary objectForKey:(id)key];
}

Boolean CFDictionaryGetValueIfPresent(CFDictionaryRef dictionary, const void *key, const void **value) {
    OXDictionary *custom = asCustom(dictionary);
    if (custom)
        return NSMapMember(custom->table, key, NULL, (void **)value);
    const void *found = CFDictionaryGetValue(dictionary, key);
    if (found && value)
        *value = found;
    return found != NULL;
}

Boolean CFDictionaryContainsKey(CFDictionaryRef dictionary, const void *key) {
    return CFDictionaryGetValueIfPresent(dictionary, key, NULL);
}

CFIndex CFDictionaryGetCountOfKey(CFDictionaryRef dictionary, const void *key) {
    return CFDictionaryContainsKey(dictionary, key);
}

CFIndex CFDictionaryGetCountOfValue(CFDictionaryRef dictionary, const void *sought) {
    OXDictionary *custom = asCustom(dictionary);
    __block CFIndex count = 0;
    each(dictionary, ^(const void *key, const void *value) {
        count += OXSame(custom ? &custom->forValues : &kCFTypeArrayCallBacks, sought, value);
    });
    return count;
}

Boolean CFDictionaryContainsValue(CFDictionaryRef dictionary, const void *value) {
    return CFDictionaryGetCountOfValue(dictionary, value) > 0;
}

void CFDictionaryGetKeysAndValues(CFDictionaryRef dictionary, const void **keys, const void **values) {
    __block CFIndex i = 0;
    each(dictionary, ^(const void *key, const void *value) {
        if (keys)
            keys[i] = key;
        if (values)
            values[i] = value;
        i++;
    });
}

void CFDictionaryApplyFunction(CFDictionaryRef dictionary, CFDictionaryApplierFunction applier, void *context) {
    each(dictionary, ^(const void *key, const void *value) {
        applier(key, value, context);
    });
}

void CFDictionaryAddValue(CFMutableDictionaryRef dictionary, const void *key, const void *value) {
    store(dictionary, key, value, OXIfAbsent);
}

void CFDictionaryReplaceValue(CFMutableDictionaryRef dictionary, const void *key, const void *value) {
    store(dictionary, key, value, OXIfPresent);
}

void CFDictionarySetValue(CFMutableDictionaryRef dictionary, const void *key, const void *value) {
    store(dictionary, key, value, OXAlways);
}

void CFDictionaryRemoveValue(CFMutableDictionaryRef dictionary, const void *key) {
    [(NSMutableDictionary *)dictionary removeObjectForKey:(id)key];
}

void CFDictionaryRemoveAllValues(CFMutableDictionaryRef dictionary) {
    [(NSMutableDictionary *)dictionary removeAllObjects];
}
