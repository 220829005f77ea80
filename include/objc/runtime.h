/*
 * Looking at and changing classes, objects, methods and protocols.
 *
 * A function with "copy" in its name returns memory for the caller to free(). A copied list ends
 * with a null entry, is NULL when empty, and has its length stored in `count` unless that is NULL.
 */
#ifndef OXOBJC_RUNTIME_H
#define OXOBJC_RUNTIME_H

#include <stdarg.h>

#include "encoding.h"
#include "objc.h"

OXOBJC_BEGIN_ABI_NAMES

typedef struct objc_method *Method;
typedef struct objc_ivar *Ivar;
typedef struct objc_category *Category;
typedef struct objc_property *objc_property_t;

/** A method that a protocol asks for. */
struct objc_method_description {
    SEL name;
    char *types;
};

/** One attribute of a property, such as {"T", "i"} or {"N", ""}. */
typedef struct {
    const char *name;
    const char *value;
} objc_property_attribute_t;

/* Where the ABIs' existing code expects different types for the same bits. */
#ifdef OXOBJC_ABI_GCC
typedef const char *oxobjc_ivar_layout_t;
#else
typedef const uint8_t *oxobjc_ivar_layout_t;
#endif
#ifdef OXOBJC_ABI_GNUSTEP
#  define OXOBJC_FOUND_CLASS id
#else
#  define OXOBJC_FOUND_CLASS Class
#endif

/* Objects */

/** The object's class, or Nil for nil. */
OBJC_EXPORT Class object_getClass(id object);

/** Gives the object another class, and returns the one it had. */
OBJC_EXPORT Class object_setClass(id object, Class cls);

/** Whether the object is a class or a metaclass. */
OBJC_EXPORT BOOL object_isClass(id object);

/** Allocates a zeroed instance with `extraBytes` after its ivars, and runs C++ constructors. */
OBJC_EXPORT id class_createInstance(Class cls, size_t extraBytes) OBJC_RETURNS_RETAINED;

/** Allocates a copy of the object's ivars and of `extraBytes` after them. */
OBJC_EXPORT id object_copy(id object, size_t extraBytes) OBJC_RETURNS_RETAINED OBJC_ARC_UNAVAILABLE;

/** Destroys and frees an object without sending -dealloc. Returns nil. */
OBJC_EXPORT id object_dispose(id object) OBJC_ARC_UNAVAILABLE;

/** Makes an instance in the caller's memory, which must be zeroed, aligned and large enough. */
OBJC_EXPORT id objc_constructInstance(Class cls, void *bytes) OBJC_ARC_UNAVAILABLE;

/** Destroys an object's ivars, associations and weak references, but does not free it. */
OBJC_EXPORT void *objc_destructInstance(id object) OBJC_ARC_UNAVAILABLE;

/** Reads an ivar of object type. */
OBJC_EXPORT id object_getIvar(id object, Ivar ivar);

/** Writes an ivar of object type, without retaining unless it is known to be strong. */
OBJC_EXPORT void object_setIvar(id object, Ivar ivar, id value);

/** Writes an ivar of object type, retaining unless it is known to be weak or unretained. */
OBJC_EXPORT void object_setIvarWithStrongDefault(id object, Ivar ivar, id value);

/** Reads a pointer-sized ivar by name into `value`. Returns the ivar, or NULL. */
OBJC_EXPORT Ivar object_getInstanceVariable(id object, const char *name,
                                            void **value) OBJC_ARC_UNAVAILABLE;

/** object_setIvar by name. Returns the ivar, or NULL. */
OBJC_EXPORT Ivar object_setInstanceVariable(id object, const char *name,
                                            void *value) OBJC_ARC_UNAVAILABLE;

/** object_setIvarWithStrongDefault by name. Returns the ivar, or NULL. */
OBJC_EXPORT Ivar object_setInstanceVariableWithStrongDefault(id object, const char *name,
                                                             void *value) OBJC_ARC_UNAVAILABLE;

/** The object that a weak variable refers to, autoreleased, or nil once it is being deallocated. */
OBJC_EXPORT id objc_loadWeak(id *location);

/** Points a weak variable at `object`, and returns what it now holds. */
OBJC_EXPORT id objc_storeWeak(id *location, id object);

/* Associated objects */

/** How an object holds a value associated with it. */
typedef uintptr_t objc_AssociationPolicy;
enum {
    OBJC_ASSOCIATION_ASSIGN = 0,
    OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1,
    OBJC_ASSOCIATION_COPY_NONATOMIC = 3,
    OBJC_ASSOCIATION_RETAIN = 0x301,
    OBJC_ASSOCIATION_COPY = 0x303
};

/** Attaches `value` to `object` under the address `key` until the object dies. nil removes it. */
OBJC_EXPORT void objc_setAssociatedObject(id object, const void *key, id value,
                                          objc_AssociationPolicy policy);

/** The value attached to `object` under `key`, or nil. */
OBJC_EXPORT id objc_getAssociatedObject(id object, const void *key);

/** Removes every value attached to the object, whoever attached it. */
OBJC_EXPORT void objc_removeAssociatedObjects(id object);

/* Finding classes */

/** The class called `name`, or Nil. Hooks are asked about a name that is not known. */
OBJC_EXPORT OXOBJC_FOUND_CLASS objc_getClass(const char *name);

/** The metaclass of the class called `name`, or Nil. */
OBJC_EXPORT OXOBJC_FOUND_CLASS objc_getMetaClass(const char *name);

/** The class called `name`, or Nil. The unknown-class handler is not asked. */
OBJC_EXPORT Class objc_lookUpClass(const char *name);

/** The class called `name`. Ends the process if there is none. */
OBJC_EXPORT Class objc_getRequiredClass(const char *name);

/** The class called `name`, or a placeholder that becomes that class when it is loaded. */
OBJC_EXPORT Class objc_getFutureClass(const char *name) OBJC_ARC_UNAVAILABLE;

/** Stores up to `capacity` classes in `buffer`. With a NULL buffer, returns how many there are. */
OBJC_EXPORT int objc_getClassList(Class *buffer, int capacity);

/** Every class. This realizes them all. */
OBJC_EXPORT Class *objc_copyClassList(unsigned int *count);

/** Stands for the classes made at run time where objc_enumerateClasses takes an image. */
#define OBJC_DYNAMIC_CLASSES ((const void *)-1)

#ifdef __BLOCKS__
/**
 * Calls `block` for each class of an image that passes the three filters, each of which may be
 * NULL. `image` is a handle from dlopen, NULL for the caller's image, or OBJC_DYNAMIC_CLASSES.
 */
OBJC_EXPORT void objc_enumerateClasses(const void *image, const char *namePrefix,
                                       Protocol *conformingTo, Class subclassing,
                                       __attribute__((noescape)) void (^block)(Class, BOOL *stop))
    __attribute__((not_tail_called));
#endif

/* Classes */

/** The class's name. */
OBJC_EXPORT const char *class_getName(Class cls);

/** Whether `cls` is a metaclass. */
OBJC_EXPORT BOOL class_isMetaClass(Class cls);

/** The superclass, or Nil for a root class. */
OBJC_EXPORT Class class_getSuperclass(Class cls);

/** Gives the class another superclass, and returns the one it had. Ivars do not move. */
OBJC_EXPORT Class class_setSuperclass(Class cls, Class superclass);

/** The number last given to class_setVersion, or 0. */
OBJC_EXPORT int class_getVersion(Class cls);

/** Records a version number, which archivers use. */
OBJC_EXPORT void class_setVersion(Class cls, int version);

/** The size of an instance in bytes. */
OBJC_EXPORT size_t class_getInstanceSize(Class cls);

/** Starts a class and its metaclass, each with `extraBytes` more. Nil if the name is taken. */
OBJC_EXPORT Class objc_allocateClassPair(Class superclass, const char *name, size_t extraBytes);

/** Finishes a class from objc_allocateClassPair, so that it can be found and used. */
OBJC_EXPORT void objc_registerClassPair(Class cls);

/** Destroys a class from objc_allocateClassPair. It must have no instances or subclasses. */
OBJC_EXPORT void objc_disposeClassPair(Class cls);

/** Makes a sibling of `original` with the same ivars and its own copy of the methods. */
OBJC_EXPORT Class objc_duplicateClass(Class original, const char *name, size_t extraBytes);

/* Instance variables */

/** The ivar called `name` in the class or a superclass, or NULL. */
OBJC_EXPORT Ivar class_getInstanceVariable(Class cls, const char *name);

/** The ivar called `name` in the class's metaclass, or NULL. */
OBJC_EXPORT Ivar class_getClassVariable(Class cls, const char *name);

/** The ivars that the class itself declares. */
OBJC_EXPORT Ivar *class_copyIvarList(Class cls, unsigned int *count);

/** Adds an ivar to a class that is allocated but not yet registered. */
OBJC_EXPORT BOOL class_addIvar(Class cls, const char *name, size_t size, uint8_t log2Alignment,
                               const char *type);

/** Which words of an instance are strong references, or NULL. */
OBJC_EXPORT oxobjc_ivar_layout_t class_getIvarLayout(Class cls);

/** Which words of an instance are weak references, or NULL. */
OBJC_EXPORT oxobjc_ivar_layout_t class_getWeakIvarLayout(Class cls);

/** Sets the strong layout of a class that is allocated but not yet registered. */
OBJC_EXPORT void class_setIvarLayout(Class cls, oxobjc_ivar_layout_t layout);

/** Sets the weak layout of a class that is allocated but not yet registered. */
OBJC_EXPORT void class_setWeakIvarLayout(Class cls, oxobjc_ivar_layout_t layout);

/** The ivar's name. */
OBJC_EXPORT const char *ivar_getName(Ivar ivar);

/** The ivar's type encoding. */
OBJC_EXPORT const char *ivar_getTypeEncoding(Ivar ivar);

/** The ivar's distance in bytes from the start of an instance. */
OBJC_EXPORT ptrdiff_t ivar_getOffset(Ivar ivar);

/* Methods */

/** Whether two selectors have the same name. On the GNU ABIs == does not tell. */
OBJC_EXPORT BOOL sel_isEqual(SEL a, SEL b);

/** The method that instances run for `selector`, inherited or not, or NULL. */
OBJC_EXPORT Method class_getInstanceMethod(Class cls, SEL selector);

/** The method that the class itself runs for `selector`, inherited or not, or NULL. */
OBJC_EXPORT Method class_getClassMethod(Class cls, SEL selector);

/** What a message to an instance would call. For a missing method, calling it forwards. */
OBJC_EXPORT IMP class_getMethodImplementation(Class cls, SEL selector);

/** class_getMethodImplementation for a method that returns a struct in memory. */
OBJC_EXPORT IMP class_getMethodImplementation_stret(Class cls, SEL selector);

/** Whether instances have a method for `selector`. */
OBJC_EXPORT BOOL class_respondsToSelector(Class cls, SEL selector);

/** The methods of the class and its categories, shadowed ones too, but not inherited ones. */
OBJC_EXPORT Method *class_copyMethodList(Class cls, unsigned int *count);

/** Adds a method, which may override an inherited one. NO if the class has its own already. */
OBJC_EXPORT BOOL class_addMethod(Class cls, SEL selector, IMP imp, const char *types);

/** Sets the code of the class's own method and returns the old, or adds one and returns NULL. */
OBJC_EXPORT IMP class_replaceMethod(Class cls, SEL selector, IMP imp, const char *types);

/** The method's selector. */
OBJC_EXPORT SEL method_getName(Method method);

/** The method's code. */
OBJC_EXPORT IMP method_getImplementation(Method method);

/** Sets the method's code, and returns the old. */
OBJC_EXPORT IMP method_setImplementation(Method method, IMP imp);

/** Swaps the code of two methods. */
OBJC_EXPORT void method_exchangeImplementations(Method a, Method b);

/** The method's signature: its return type, then its arguments' types. */
OBJC_EXPORT const char *method_getTypeEncoding(Method method);

/** The method's selector and signature together. */
OBJC_EXPORT struct objc_method_description *method_getDescription(Method method);

/** How many arguments the method takes, counting self and _cmd. */
OBJC_EXPORT unsigned int method_getNumberOfArguments(Method method);

/** The encoding of the return type. */
OBJC_EXPORT char *method_copyReturnType(Method method);

/** The encoding of an argument, where self is 0, or NULL if there is no such argument. */
OBJC_EXPORT char *method_copyArgumentType(Method method, unsigned int index);

/** Stores the encoding of the return type in `buffer`, as strncpy would. */
OBJC_EXPORT void method_getReturnType(Method method, char *buffer, size_t size);

/** Stores the encoding of an argument in `buffer`, as strncpy would; "" if there is none. */
OBJC_EXPORT void method_getArgumentType(Method method, unsigned int index, char *buffer,
                                        size_t size);

/** Code that calls a copy of `block` with self and the method's arguments, but not _cmd. */
OBJC_EXPORT IMP imp_implementationWithBlock(id block);

/** The block behind an IMP from imp_implementationWithBlock, or nil. */
OBJC_EXPORT id imp_getBlock(IMP imp);

/** Frees an IMP from imp_implementationWithBlock and releases its block. */
OBJC_EXPORT BOOL imp_removeBlock(IMP imp);

/* Properties */

/** The property called `name`, or NULL. Ask the metaclass for a class property. */
OBJC_EXPORT objc_property_t class_getProperty(Class cls, const char *name);

/** The properties of the class and its categories, but not inherited ones. */
OBJC_EXPORT objc_property_t *class_copyPropertyList(Class cls, unsigned int *count);

/** Describes a new property; no accessors are made. NO if there is one of that name. */
OBJC_EXPORT BOOL class_addProperty(Class cls, const char *name,
                                   const objc_property_attribute_t *attributes, unsigned int count);

/** Sets a property's attributes, adding the property if need be. */
OBJC_EXPORT void class_replaceProperty(Class cls, const char *name,
                                       const objc_property_attribute_t *attributes,
                                       unsigned int count);

/** The property's name. */
OBJC_EXPORT const char *property_getName(objc_property_t property);

/** The property's attributes as one string, such as "Ti,N,V_count". */
OBJC_EXPORT const char *property_getAttributes(objc_property_t property);

/** The property's attributes one by one. Freeing the list frees its strings too. */
OBJC_EXPORT objc_property_attribute_t *property_copyAttributeList(objc_property_t property,
                                                                  unsigned int *count);

/** The value of one attribute: "" if it takes none, NULL if the property lacks it. */
OBJC_EXPORT char *property_copyAttributeValue(objc_property_t property, const char *name);

/* Protocols */

/** The protocol called `name`, or nil. */
OBJC_EXPORT Protocol *objc_getProtocol(const char *name);

/** Every protocol. */
OBJC_EXPORT Protocol *__unsafe_unretained *objc_copyProtocolList(unsigned int *count);

/** Whether the class adopts the protocol, or one that incorporates it. */
OBJC_EXPORT BOOL class_conformsToProtocol(Class cls, Protocol *protocol);

/** The protocols that the class and its categories adopt. */
OBJC_EXPORT Protocol *__unsafe_unretained *class_copyProtocolList(Class cls, unsigned int *count);

/** Makes the class adopt a protocol. NO if it conforms already. */
OBJC_EXPORT BOOL class_addProtocol(Class cls, Protocol *protocol);

/** The protocol's name. */
OBJC_EXPORT const char *protocol_getName(Protocol *protocol);

/** Whether two protocols are the same, even if they come from different images. */
OBJC_EXPORT BOOL protocol_isEqual(Protocol *a, Protocol *b);

/** Whether `protocol` is `other` or incorporates it. */
OBJC_EXPORT BOOL protocol_conformsToProtocol(Protocol *protocol, Protocol *other);

/** The protocols that this one names as incorporated. */
OBJC_EXPORT Protocol *__unsafe_unretained *protocol_copyProtocolList(Protocol *protocol,
                                                                     unsigned int *count);

/** One of the protocol's methods, or two nulls. */
OBJC_EXPORT struct objc_method_description
protocol_getMethodDescription(Protocol *protocol, SEL selector, BOOL required, BOOL instance);

/** The protocol's own methods of one kind. */
OBJC_EXPORT struct objc_method_description *
protocol_copyMethodDescriptionList(Protocol *protocol, BOOL required, BOOL instance,
                                   unsigned int *count);

/** One of the protocol's properties, or NULL. */
OBJC_EXPORT objc_property_t protocol_getProperty(Protocol *protocol, const char *name,
                                                 BOOL required, BOOL instance);

/** The protocol's own required instance properties. */
OBJC_EXPORT objc_property_t *protocol_copyPropertyList(Protocol *protocol, unsigned int *count);

/** The protocol's own properties of one kind. */
OBJC_EXPORT objc_property_t *protocol_copyPropertyList2(Protocol *protocol, unsigned int *count,
                                                        BOOL required, BOOL instance);

/** Starts a protocol. nil if the name is taken. */
OBJC_EXPORT Protocol *objc_allocateProtocol(const char *name);

/** Finishes a protocol from objc_allocateProtocol. It cannot change afterwards. */
OBJC_EXPORT void objc_registerProtocol(Protocol *protocol);

/** Adds a method to a protocol that is not yet registered. */
OBJC_EXPORT void protocol_addMethodDescription(Protocol *protocol, SEL selector, const char *types,
                                               BOOL required, BOOL instance);

/** Makes a protocol that is not yet registered incorporate one that is. */
OBJC_EXPORT void protocol_addProtocol(Protocol *protocol, Protocol *addition);

/** Adds a property to a protocol that is not yet registered. */
OBJC_EXPORT void protocol_addProperty(Protocol *protocol, const char *name,
                                      const objc_property_attribute_t *attributes,
                                      unsigned int count, BOOL required, BOOL instance);

/* Deprecated in objc4 */

/** The same as class_getMethodImplementation. */
OBJC_EXPORT IMP class_lookupMethod(Class cls, SEL selector);

/** The same as class_respondsToSelector. */
OBJC_EXPORT BOOL class_respondsToMethod(Class cls, SEL selector);

/** Has the resolvers of a class and its subclasses, or for Nil of all, asked anew. */
OBJC_EXPORT void _objc_flush_caches(Class cls);

/** The same as class_createInstance. */
OBJC_EXPORT id class_createInstanceFromZone(Class cls, size_t extraBytes,
                                            void *zone) OBJC_RETURNS_RETAINED;

/** The same as object_copy. */
OBJC_EXPORT id object_copyFromZone(id object, size_t extraBytes, void *zone) OBJC_RETURNS_RETAINED;

/** The same as a __bridge_transfer cast. */
OBJC_EXPORT id objc_retainedObject(const void *object) OBJC_RETURNS_RETAINED;

/** The same as a __bridge cast to an object. */
OBJC_EXPORT id objc_unretainedObject(const void *object);

/** The same as a __bridge cast to a pointer. */
OBJC_EXPORT const void *objc_unretainedPointer(id object);

/* Images: the executable and its shared libraries */

/** The paths of the loaded images that hold Objective-C. */
OBJC_EXPORT const char **objc_copyImageNames(unsigned int *count);

/** The path of the image that defines the class, or NULL for a class made at run time. */
OBJC_EXPORT const char *class_getImageName(Class cls);

/** The names of the classes that the image at `path` defines. */
OBJC_EXPORT const char **objc_copyClassNamesForImage(const char *path, unsigned int *count);

/* Handlers and hooks. A hook passes on what it cannot answer to the one stored in `previous`. */

/** Called by a for-in loop whose collection has changed. Ends the process if no handler is set. */
OBJC_EXPORT void objc_enumerationMutation(id collection);

/** Sets what objc_enumerationMutation calls. */
OBJC_EXPORT void objc_setEnumerationMutationHandler(void (*handler)(id collection));

/** Sets the functions that take unhandled messages, with their arguments as they were sent. */
OBJC_EXPORT void objc_setForwardHandler(void *handler, void *structReturnHandler);

typedef BOOL (*objc_hook_getImageName)(Class cls, const char **path);

/** Installs a hook that answers for class_getImageName. */
OBJC_EXPORT void objc_setHook_getImageName(objc_hook_getImageName hook,
                                           objc_hook_getImageName *previous);

#define OBJC_GETCLASSHOOK_DEFINED 1
typedef BOOL (*objc_hook_getClass)(const char *name, Class *cls);

/** Installs a hook that is asked for classes that the runtime does not know. */
OBJC_EXPORT void objc_setHook_getClass(objc_hook_getClass hook, objc_hook_getClass *previous);

#define OBJC_SETHOOK_LAZYCLASSNAMER_DEFINED 1
typedef const char *(*objc_hook_lazyClassNamer)(Class cls);

/** Installs a hook that names a class whose record has no name, when one is first needed. */
OBJC_EXPORT void objc_setHook_lazyClassNamer(objc_hook_lazyClassNamer hook,
                                             objc_hook_lazyClassNamer *previous);

#define OBJC_ADDLOADIMAGEFUNC_DEFINED 1
struct mach_header;
typedef void (*objc_func_loadImage)(const struct mach_header *header);

/** Calls `function` for each image, loaded or to come. `header` is really the ELF header. */
OBJC_EXPORT void objc_addLoadImageFunc(objc_func_loadImage function);

#define OBJC_REALIZECLASSFROMSWIFT_DEFINED 1
typedef Class (*_objc_swiftMetadataInitializer)(Class cls, void *argument);

/** Realizes a Swift class. `previously` is its old address: `cls` if unmoved, NULL if new. */
OBJC_EXPORT Class _objc_realizeClassFromSwift(Class cls, void *previously);

#include "runtime-gcc.h"

#ifdef OXOBJC_ABI_GNUSTEP
#  include "runtime-gnustep.h"
#endif

OXOBJC_END_ABI_NAMES

#endif
