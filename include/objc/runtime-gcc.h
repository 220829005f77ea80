/* The part of <objc/runtime.h> that began in GCC's runtime. It works on every ABI. */
#ifndef OXOBJC_RUNTIME_GCC_H
#define OXOBJC_RUNTIME_GCC_H

#include "objc.h"

OXOBJC_BEGIN_ABI_NAMES

struct objc_category;

#ifdef OXOBJC_ABI_GCC
typedef struct objc_property *Property;
#endif

/** The method signature that a selector carries, or NULL if it is untyped. */
OBJC_EXPORT const char *sel_getTypeEncoding(SEL selector);

/** The selector with this name and signature, made if need be. */
OBJC_EXPORT SEL sel_registerTypedName(const char *name, const char *types);

/** The typed selector called `name`, or NULL if there is none or their signatures disagree. */
OBJC_EXPORT SEL sel_getTypedSelector(const char *name);

/** Every selector called `name`, typed or not, in a list for the caller to free(). */
OBJC_EXPORT SEL *sel_copyTypedSelectorList(const char *name, unsigned int *count);

typedef Class (*objc_get_unknown_class_handler)(const char *name);

/** Sets what objc_getClass asks about a name that is not known. Returns the old handler. */
OBJC_EXPORT objc_get_unknown_class_handler
objc_setGetUnknownClassHandler(objc_get_unknown_class_handler handler);

/** If set, is called for each class (with a NULL category) and each category as it is loaded. */
OBJC_EXPORT void (*_objc_load_callback)(Class cls, struct objc_category *category);

/** Tells a garbage collector to ignore an ivar. There is no collector, so nothing changes. */
OBJC_EXPORT void class_ivar_set_gcinvisible(Class cls, const char *name, BOOL invisible);

/** malloc that ends the process when memory runs out. */
OBJC_EXPORT void *objc_malloc(size_t size);

/** objc_malloc for memory that will hold no pointers. */
OBJC_EXPORT void *objc_atomic_malloc(size_t size);

/** calloc that ends the process when memory runs out. */
OBJC_EXPORT void *objc_calloc(size_t count, size_t size);

/** realloc that ends the process when memory runs out. */
OBJC_EXPORT void *objc_realloc(void *memory, size_t size);

/** The same as free. */
OBJC_EXPORT void objc_free(void *memory);

OXOBJC_END_ABI_NAMES

#endif
