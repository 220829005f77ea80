/* What libobjc2 adds to <objc/runtime.h>. These work on classes and objects of every ABI. */
#ifndef OXOBJC_RUNTIME_GNUSTEP_H
#define OXOBJC_RUNTIME_GNUSTEP_H

#include "message.h"
#include "objc.h"
#include "slot.h"

OXOBJC_BEGIN_ABI_NAMES

/** Defined where objc_msgSend exists. */
#define __GNUSTEP_MSGSEND__ 1

/* Small objects: a pointer with any of its low bits set holds its value in the other bits. */

#define OBJC_SMALL_OBJECT_SHIFT 3
#define OBJC_SMALL_OBJECT_MASK 7

/** Makes `cls` the class of the pointers whose low bits are `tag`. NO if the tag is not free. */
OBJC_EXPORT BOOL objc_registerSmallObjectClass_np(Class cls, uintptr_t tag);

/* Classes */

/** Lets objc_getClass find `cls` as `alias`. NO if that names another class. */
OBJC_EXPORT BOOL class_registerAlias_np(Class cls, const char *alias);

/** The class that `alias` is a second name for, or Nil. */
OBJC_EXPORT Class alias_getClass(const char *alias);

/** Sends +initialize, unless it has been sent, to the object's class or to the class it is. */
OBJC_EXPORT void objc_send_initialize(id object);

/** Gives each class in turn, then Nil. `*state` starts as NULL. */
OBJC_EXPORT Class objc_next_class(void **state);

/* Selectors with types. Dispatch goes by the name; forwarding reads the types. */

/** The selector with this name and signature, made if need be. */
OBJC_EXPORT SEL sel_registerTypedName_np(const char *name, const char *types);

/** The selector's signature, or NULL. */
OBJC_EXPORT const char *sel_getType_np(SEL selector);

/** Stores up to `capacity` of the signatures that a name has, and returns how many it has. */
OBJC_EXPORT unsigned sel_copyTypes_np(const char *name, const char **types, unsigned capacity);

/** sel_copyTypes_np that stores a selector for each signature. */
OBJC_EXPORT unsigned sel_copyTypedSelectors_np(const char *name, SEL *selectors, unsigned capacity);

/** The method's selector, with the method's signature. */
OBJC_EXPORT SEL method_getTypedSelector_np(struct objc_method *method);

/** A protocol method's signature with its classes and block types spelt out, or NULL. */
OBJC_EXPORT const char *_protocol_getMethodTypeEncoding(Protocol *protocol, SEL selector,
                                                        BOOL required, BOOL instance);

/** The signature, for the caller to free(), of a method made from `block`. */
OBJC_EXPORT char *block_copyIMPTypeEncoding_np(id block);

/* Methods of a single object. object_getClass goes on giving the class that it had. */

/** class_addMethod for this object alone. */
OBJC_EXPORT BOOL object_addMethod_np(id object, SEL selector, IMP imp, const char *types);

/** class_replaceMethod for this object alone. */
OBJC_EXPORT IMP object_replaceMethod_np(id object, SEL selector, IMP imp, const char *types);

/** A new object, with zeroed ivars, that inherits the methods and associations of `prototype`. */
OBJC_EXPORT id object_clone_np(id prototype) OBJC_RETURNS_RETAINED;

/** The object that this one was cloned from, or nil. */
OBJC_EXPORT id object_getPrototype_np(id object);

/* Old calls */

/** The same as method_getNumberOfArguments. */
OBJC_EXPORT unsigned method_get_number_of_arguments(struct objc_method *method);

/** Returns 1: C++ handlers always match an object by its class. Passing 0 draws a warning. */
OBJC_EXPORT int objc_set_apple_compatible_objcxx_exceptions(int enabled);

/** Ends the process, as it does on libobjc2. */
OBJC_EXPORT Class class_pose_as(Class impostor, Class original);

OXOBJC_END_ABI_NAMES

#endif
