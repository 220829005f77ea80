#include "bridge.h"

static void *handOver(id result, NSError *failure, CFErrorRef *error) {
    if (!result && error)
        *error = (CFErrorRef)[failure retain];
    return [result retain];
}

// Base's own test accepts everything.
Boolean CFPropertyListIsValid(CFPropertyListRef list, CFPropertyListFormat format) {
    id object = (id)list;
    BOOL isDictionary = [object isKindOfClass:NSDictionary.class];
    if (isDictionary || [object isKindOfClass:NSArray.class]) {
        for (id item in object) {
            if (isDictionary && ![item isKindOfClass:NSString.class])
                return false;
            if (!CFPropertyListIsValid(isDictionary ? [object objectForKey:item] : item, format))
                return false;
        }
        return true;
    }
    if ([object isKindOfClass:NSNumber.class] || [object isKindOfClass:NSDate.class])
        return format != kCFPropertyListOpenStepFormat;
    return [object isKindOfClass:NSString.class] || [object isKindOfClass:NSData.class];
}

static id deepCopy(id object, CFOptionFlags mutability) {
    id copy;
    if ([object isKindOfClass:NSDictionary.class]) {
        copy = [NSMutableDictionary dictionary];
        for (id key in object)
            copy[key] = deepCopy(object[key], mutability);
    } else if ([object isKindOfClass:NSArray.class]) {
        copy = [NSMutableArray array];
        for (id item in object)
            [copy addObject:deepCopy(item, mutability)];
    } else {
        BOOL isMutable = mutability == kCFPropertyListMutableContainersAndLeaves &&
                         ([object isKindOfClass:NSString.class] || [object isKindOfClass:NSData.class]);
        return [(isMutable ? [object mutableCopy] : [object copy]) autorelease];
    }
    return mutability == kCFPropertyListImmutable ? [[copy copy] autorelease] : copy;
}

CFPropertyListRef CFPropertyListCreateDeepCopy(CFAllocatorRef allocator, CFPropertyListRef list,
                                               CFOptionFlags mutability) {
    return CFPropertyListIsValid(list, kCFPropertyListBinaryFormat_v1_0) ? OX_OWNED(deepCopy((id)list, mutability))
                                                                         : NULL;
}

CFPropertyListRef CFPropertyListCreateWithData(CFAllocatorRef allocator, CFDataRef data, CFOptionFlags mutability,
                                               CFPropertyListFormat *format, CFErrorRef *error) {
    @autoreleasepool {
        NSError *failure = nil;
        NSPropertyListFormat found = 0;
        id list = [NSPropertyListSerialization propertyListWithData:(NSData *)data
                                                            options:mutability
                                                             format:&found
                                                              error:&failure];
        if (list && format)
            *format = (CFPropertyListFormat)found;
        return handOver(list, failure, error);
    }
}

CFDataRef CFPropertyListCreateData(CFAllocatorRef allocator, CFPropertyListRef list, CFPropertyListFormat format,
                                   CFOptionFlags options, CFErrorRef *error) {
    @autoreleasepool {
        NSError *failure = nil;
        if (!CFPropertyListIsValid(list, format)) {
            enum { cannotWritePropertyList = 3851 };
            NSDictionary *why = @{NSLocalizedDescriptionKey : @"The object is not a property list of this format."};
            failure = [NSError errorWithDomain:NSCocoaErrorDomain code:cannotWritePropertyList userInfo:why];
            return handOver(nil, failure, error);
        }
        NSData *data = [NSPropertyListSerialization dataWithPropertyList:(id)list
                                                                  format:(NSPropertyListFormat)format
                                                                 options:0
                                                                   error:&failure];
        return handOver(data, failure, error);
    }
}
