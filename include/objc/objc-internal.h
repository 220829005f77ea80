/* Those of objc4's private calls that oxobjc has, for root classes, bridges and Swift. */
#ifndef OXOBJC_OBJC_INTERNAL_H
#define OXOBJC_OBJC_INTERNAL_H

#include <stdbool.h>

#include "objc-arc.h"
#include "runtime.h"

OXOBJC_BEGIN_ABI_NAMES

/** Added to an association's policy: it outlives the others, and is not removed with them. */
#define _OBJC_ASSOCIATION_SYSTEM_OBJECT (1 << 16)

/*
 * The bodies of a root class's methods, for one that leaves counting and memory to the runtime.
 * None sends the message that it implements, and none takes nil.
 */

/** +alloc: sends +allocWithZone:. */
OBJC_EXPORT id _objc_rootAlloc(Class cls);

/** +allocWithZone:, which makes a zeroed instance. */
OBJC_EXPORT id _objc_rootAllocWithZone(Class cls, objc_zone_t zone);

/** -init: returns the object. */
OBJC_EXPORT id _objc_rootInit(id object);

/** -dealloc: destroys the ivars and frees the object. */
OBJC_EXPORT void _objc_rootDealloc(id object);

/** -retain. */
OBJC_EXPORT id _objc_rootRetain(id object);

/** -retainWeakReference: adds a reference, unless the object is being deallocated. */
OBJC_EXPORT bool _objc_rootTryRetain(id object);

/** -release: the last one sends -dealloc. */
OBJC_EXPORT void _objc_rootRelease(id object);

/** Gives up a reference. True if it was the last: the caller must then send -dealloc. */
OBJC_EXPORT bool _objc_rootReleaseWasZero(id object);

/** -autorelease. */
OBJC_EXPORT id _objc_rootAutorelease(id object);

/** -retainCount. */
OBJC_EXPORT uintptr_t _objc_rootRetainCount(id object);

/** Whether the last reference has been given up. */
OBJC_EXPORT bool _objc_rootIsDeallocating(id object);

/** -hash: the object's address. */
OBJC_EXPORT uintptr_t _objc_rootHash(id object);

/** -zone: NULL. */
OBJC_EXPORT objc_zone_t _objc_rootZone(id object);

/** For a -dealloc that frees the memory itself: ends weak references, associations and the count. */
OBJC_EXPORT void objc_clear_deallocating(id object);

/* Common messages as calls. Each runs a class's override, and gives zero for nil. */

/** [cls alloc] */
OBJC_EXPORT id objc_alloc(Class cls);

/** [cls allocWithZone:NULL] */
OBJC_EXPORT id objc_allocWithZone(Class cls);

/** [[cls alloc] init] */
OBJC_EXPORT id objc_alloc_init(Class cls);

/** [cls new] */
OBJC_EXPORT id objc_opt_new(Class cls);

/** [object self] */
OBJC_EXPORT id objc_opt_self(id object);

/** [object class] */
OBJC_EXPORT Class objc_opt_class(id object);

/** [object isKindOfClass:cls] */
OBJC_EXPORT BOOL objc_opt_isKindOfClass(id object, Class cls);

/** [object respondsToSelector:selector] */
OBJC_EXPORT BOOL objc_opt_respondsToSelector(id object, SEL selector);

#define OBJC_ISUNIQUELYREFERENCED_DEFINED 1

/** [object retainCount] == 1, and false for a small object. */
OBJC_EXPORT bool objc_isUniquelyReferenced(id object);

/* Classes from outside any image's list */

/** The most room that a class record will ever need. */
#define OBJC_MAX_CLASS_SIZE (32 * sizeof(void *))

/** What a compiler records about an image. oxobjc needs none of it. */
typedef struct objc_image_info {
    uint32_t version;
    uint32_t flags;
} objc_image_info;

/**
 * Like `objc_allocateClassPair`, in zeroed memory that the caller provides for the class and its
 * metaclass. Disposing of the pair does not free that memory.
 */
OBJC_EXPORT Class objc_initializeClassPair(Class superclass, const char *name, Class cls, Class metaclass);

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

/** The names of the classes of the image whose ELF header is at this address. */
OBJC_EXPORT const char **objc_copyClassNamesForImageHeader(const struct mach_header *header,
                                                           unsigned int *count);

/** objc_copyClassList that leaves out, and leaves alone, the classes not yet realized. */
OBJC_EXPORT Class *objc_copyRealizedClassList(unsigned int *count);

/** The class that an object from the runtime's heap has once it is freed. */
OBJC_EXPORT Class _objc_getFreedObjectClass(void);

/** gdb_class_getClass of the object's class. */
OBJC_EXPORT Class gdb_object_getClass(id object);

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

/** objc_sync_enter that does not wait. YES if it took the lock. */
OBJC_EXPORT BOOL objc_sync_try_enter(id object);

/** The same as objc_initWeak, which also stores nil for an object that cannot be referred to. */
OBJC_EXPORT id objc_initWeakOrNil(id *location, id object);

/** The same as objc_storeWeak. */
OBJC_EXPORT id objc_storeWeakOrNil(id *location, id object);

/** The same as objc_autoreleasePoolPush. */
OBJC_EXPORT void *_objc_autoreleasePoolPush(void);

/** The same as objc_autoreleasePoolPop. */
OBJC_EXPORT void _objc_autoreleasePoolPop(void *token);

/** Lists this thread's pools on standard error. Those that a Foundation keeps are not seen. */
OBJC_EXPORT void _objc_autoreleasePoolPrint(void);

OXOBJC_END_ABI_NAMES

#endif
