/* What oxobjc offers beyond the runtimes that it stands in for. */
#ifndef OXOBJC_OXOBJC_H
#define OXOBJC_OXOBJC_H

#include "objc.h"

/** The bits that oxobjc_getClassState returns. */
enum {
    /** A class of this name has been loaded or registered. */
    OXOBJC_CLASS_KNOWN = 1,
    /** It has been made ready for use: linked to its superclass, with its ivars laid out. */
    OXOBJC_CLASS_REALIZED = 2,
    /** It changed after it was realized, and so has an extension record. */
    OXOBJC_CLASS_EXTENDED = 4,
    /** The same is true of its metaclass. */
    OXOBJC_METACLASS_EXTENDED = 8,
    /** Its +initialize has finished. */
    OXOBJC_CLASS_INITIALIZED = 16
};

/** How far the class called `name` has come, or 0 if there is none. Asking changes nothing. */
OBJC_EXPORT unsigned oxobjc_getClassState(const char *name);

/** The bytes that the runtime's own heap gave the object at `address`, or 0 if it gave none. */
OBJC_EXPORT size_t oxobjc_getHeapSize(const void *address);

/** The text of the object's -description, or else its class and address. The caller frees it. */
OBJC_EXPORT char *oxobjc_copyDescription(id object);

/** Makes `copy`, which has the class and the bytes of `original`, an owner of its ARC ivars. */
OBJC_EXPORT void oxobjc_copyReferences(id copy, id original);

#endif
