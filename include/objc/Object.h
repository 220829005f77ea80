/* The small root class of the GNU ABIs. */
#ifndef OXOBJC_OBJECT_H
#define OXOBJC_OBJECT_H

#include "objc.h"

#if defined(__OBJC__) && defined(OXOBJC_ABI_APPLE)
#  error "<objc/Object.h> needs a GNU ABI; import <objc/NSObject.h>"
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
