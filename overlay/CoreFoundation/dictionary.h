// A dictionary with Core Foundation's callbacks. Unlike Foundation's, it need not copy its keys.
#pragma once

#include "bridge.h"

// Which cases a store acts on.
typedef NS_OPTIONS(int, OXStoring) {
    OXIfAbsent = 1,
    OXIfPresent = 2,
    OXAlways = OXIfAbsent | OXIfPresent,
    // The key that is present gives way too.
    OXWithKey = 4
};

OX_HIDDEN
@interface OXDictionary : NSMutableDictionary {
@public
    // It holds what the callbacks have kept, and itself neither retains nor releases.
    NSMapTable *table;
    CFAllocatorRef allocator;
    CFArrayCallBacks forKeys, forValues;
    CFDictionaryHashCallBack hashKey;
}

- (instancetype)initWithAllocator:(CFAllocatorRef)allocator
                             keys:(CFArrayCallBacks)forKeys
                             hash:(CFDictionaryHashCallBack)hashKey
                           values:(CFArrayCallBacks)forValues;
- (void)store:(const void *)value forKey:(const void *)key when:(OXStoring)cases;
- (void)each:(void (^)(const void *key, const void *value))visit;
@end
