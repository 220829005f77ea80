// Base copies only the bytes, so ARC's strong and weak ivars would have one owner too few.
#include "../support.h"

#include <objc/oxobjc.h>

NSObject *NSCopyObject(NSObject *object, NSUInteger extraBytes, NSZone *zone) {
    if (!object)
        return nil;
    Class cls = object_getClass(object);
    NSObject *copy = NSAllocateObject(cls, extraBytes, zone);
    // The original's isa may be a class that is its alone.
    memcpy((Class *)copy + 1, (Class *)object + 1, class_getInstanceSize(cls) + extraBytes - sizeof(Class));
    oxobjc_copyReferences(copy, object);
    return copy;
}
