/* The few of objc4's private calls that oxobjc has, for root classes, bridges and Swift. */
#ifndef OXOBJC_OBJC_INTERNAL_H
#define OXOBJC_OBJC_INTERNAL_H

#include "runtime.h"

OXOBJC_BEGIN_ABI_NAMES

/** Added to an association's policy: it outlives the others, and is not removed with them. */
#define _OBJC_ASSOCIATION_SYSTEM_OBJECT (1 << 16)

/* Classes from outside any image's list */

/** The most room that a class record will ever need. */
#define OBJC_MAX_CLASS_SIZE (32 * sizeof(void *))

/** What a compiler records about an image. oxobjc needs none of it. */
typedef struct objc_image_info {
    uint32_t version;
    uint32_t flags;
} objc_image_info;

/** Registers and realizes a class in the compiler's form. Nil if its superclass is absent. */
OBJC_EXPORT Class objc_readClassPair(Class cls, const objc_image_info *info);

/** The class in a reference that may hold a Swift class stub, which the class then replaces. */
OBJC_EXPORT Class objc_loadClassref(Class *reference);

/** Whether the class was compiled from Swift. */
OBJC_EXPORT BOOL _class_isSwift(Class cls);

/** Whether `cls` is a placeholder from objc_getFutureClass that is still waiting. */
OBJC_EXPORT BOOL _class_isFutureClass(Class cls);

/* Variations on public calls */

/** The classes that the image at `path` defines, realized. */
OBJC_EXPORT Class *objc_copyClassesForImage(const char *path, unsigned int *count);

/** The registered class that has the same name as `cls`, for debuggers. */
OBJC_EXPORT Class gdb_class_getClass(Class cls);

/** How an ivar holds its object. Only code compiled with ARC or -fobjc-weak records that. */
typedef enum {
    objc_ivar_memoryUnknown,
    objc_ivar_memoryStrong,
    objc_ivar_memoryWeak,
    objc_ivar_memoryUnretained
} objc_ivar_memory_management_t;

/** How the ivar holds its object. */
OBJC_EXPORT objc_ivar_memory_management_t _class_getIvarMemoryManagement(Class cls, Ivar ivar);

/** The selector called `name`, or NULL if nothing has needed it yet, even if a method has that name. */
OBJC_EXPORT SEL sel_lookUpByName(const char *name);

/** What a message to the object would call. */
OBJC_EXPORT IMP object_getMethodImplementation(id object, SEL selector);

/** object_getMethodImplementation for a method that returns a struct in memory. */
OBJC_EXPORT IMP object_getMethodImplementation_stret(id object, SEL selector);

/** class_createInstance, up to `wanted` times. Returns how many it stored in `results`. */
OBJC_EXPORT unsigned int class_createInstances(Class cls, size_t extraBytes, id *results,
                                               unsigned int wanted) OBJC_ARC_UNAVAILABLE;

/** class_addMethod for `count` methods. Returns a copied list of those that were there already. */
OBJC_EXPORT SEL *class_addMethodsBulk(Class cls, const SEL *selectors, const IMP *imps,
                                      const char **types, uint32_t count, uint32_t *refusedCount);

/** class_replaceMethod for `count` methods. */
OBJC_EXPORT void class_replaceMethodsBulk(Class cls, const SEL *selectors, const IMP *imps,
                                          const char **types, uint32_t count);

OXOBJC_END_ABI_NAMES

#endif
