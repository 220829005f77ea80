/* The small root class of the GNU ABIs. */
#ifndef OXOBJC_OBJECT_H
#define OXOBJC_OBJECT_H

#include "objc.h"

#if defined(__OBJC__) && defined(OXOBJC_ABI_APPLE)

/* Portable code imports this header on every ABI, so only a use of the class is an error. */
__attribute__((unavailable("Object needs a GNU ABI; use NSObject from <objc/NSObject.h>")))
OBJC_ROOT_CLASS
@interface Object
@end

#elif defined(__OBJC__)

/** It has no +alloc and counts no references: use class_createInstance and object_dispose. */
OBJC_ROOT_CLASS
@interface Object {
    Class isa;
}

- (Class)class;
/** Whether the two are the same object. */
- (BOOL)isEqual:(id)other;

@end

#endif
#endif
