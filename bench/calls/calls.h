// The rows that time the rest of the exported calls. They run in the harness of ../micro.
#pragma once
#include <string.h>
#include "../micro/bench.h"

typedef struct objc_ivar *Ivar;
typedef struct objc_property *Property;
typedef struct { const char *name, *value; } Attribute;
typedef struct { SEL name; const char *types; } Description;

Class objc_lookUpClass(const char *);
Class objc_getMetaClass(const char *);
Class *objc_copyClassList(unsigned *);
int objc_getClassList(Class *, int);
void objc_disposeClassPair(Class);
int class_getVersion(Class);
const char *class_getIvarLayout(Class);
const char *class_getName(Class);
Class class_getSuperclass(Class);
BOOL class_isMetaClass(Class);
size_t class_getInstanceSize(Class);
Class object_getClass(id);
const char *object_getClassName(id);
void *object_getIndexedIvars(id);

Ivar class_getInstanceVariable(Class, const char *);
Ivar *class_copyIvarList(Class, unsigned *);
BOOL class_addIvar(Class, const char *, size_t, unsigned char, const char *);
const char *ivar_getName(Ivar);
const char *ivar_getTypeEncoding(Ivar);
ptrdiff_t ivar_getOffset(Ivar);
Ivar object_getInstanceVariable(id, const char *, void **);
id object_getIvar(id, Ivar);
void object_setIvar(id, Ivar, id);

Method class_getClassMethod(Class, SEL);
Method *class_copyMethodList(Class, unsigned *);
SEL method_getName(Method);
IMP method_getImplementation(Method);
IMP method_setImplementation(Method, IMP);
const char *method_getTypeEncoding(Method);
unsigned method_getNumberOfArguments(Method);
char *method_copyReturnType(Method);
char *method_copyArgumentType(Method, unsigned);
void method_getReturnType(Method, char *, size_t);
void method_getArgumentType(Method, unsigned, char *, size_t);

Property class_getProperty(Class, const char *);
Property *class_copyPropertyList(Class, unsigned *);
BOOL class_addProperty(Class, const char *, const Attribute *, unsigned);
void class_replaceProperty(Class, const char *, const Attribute *, unsigned);
const char *property_getName(Property);
const char *property_getAttributes(Property);
char *property_copyAttributeValue(Property, const char *);
Attribute *property_copyAttributeList(Property, unsigned *);

Protocol *objc_getProtocol(const char *);
Protocol **objc_copyProtocolList(unsigned *);
Protocol *objc_allocateProtocol(const char *);
void protocol_addMethodDescription(Protocol *, SEL, const char *, BOOL required, BOOL ofInstances);
void objc_registerProtocol(Protocol *);
Protocol **class_copyProtocolList(Class, unsigned *);
BOOL class_addProtocol(Class, Protocol *);
const char *protocol_getName(Protocol *);
BOOL protocol_isEqual(Protocol *, Protocol *);
BOOL protocol_conformsToProtocol(Protocol *, Protocol *);
Protocol **protocol_copyProtocolList(Protocol *, unsigned *);
Description protocol_getMethodDescription(Protocol *, SEL, BOOL required, BOOL ofInstances);
Description *protocol_copyMethodDescriptionList(Protocol *, BOOL, BOOL, unsigned *);
Property protocol_getProperty(Protocol *, const char *, BOOL required, BOOL ofInstances);
Property *protocol_copyPropertyList(Protocol *, unsigned *);

const char *sel_getName(SEL);
BOOL sel_isEqual(SEL, SEL);
SEL sel_registerTypedName_np(const char *, const char *types);
size_t objc_sizeof_type(const char *);
size_t objc_alignof_type(const char *);
const char *objc_skip_type_qualifiers(const char *);
const char *objc_skip_typespec(const char *);
const char *objc_skip_argspec(const char *);

IMP imp_implementationWithBlock(void *);
void *imp_getBlock(IMP);
BOOL imp_removeBlock(IMP);
const char *_Block_signature(void *);
void objc_copyWeak(id *, id *);
void objc_moveWeak(id *, id *);
void objc_storeStrong(id *, id);
id objc_loadWeak(id *);
void objc_removeAssociatedObjects(id);

typedef struct { double x, y, width, height; } Box;

@protocol Identified
@property(readonly) long identifier;
@end

@protocol Stored <Identified, Archivable>
@property(retain, nonatomic) id title;
- (Box)boxAt:(long)index named:(const char *)name scale:(double)scale;
@optional
- (void)didStore;
@end

// Has 4 ivars, 4 properties and 9 methods.
@interface Small : Root <Stored>
@property(retain, nonatomic) Shape *owner;
@property Box box; // atomic
+ (long)kind;
@end

// Has 64 ivars and properties, first0 to first31 and second0 to second31, and 128 methods.
@interface Large : Small <Named, Drawable>
#define DECLARE_PROPERTIES(n) @property(nonatomic) long first##n; @property(assign) id second##n;
EACH_OF_32(DECLARE_PROPERTIES)
@end

// Four classes below Large, with nothing of its own.
@interface Below1 : Large @end
@interface Below2 : Below1 @end
@interface Below3 : Below2 @end
@interface Deep : Below3 @end

// What the rows ask about, once their set-up has called `findSubjects`.
extern Class small, large, deep;
void findSubjects(id *objects);

// Steps the number at the end of a name, which thus is new each time.
static inline const char *nextName(char *name, size_t size) {
    for (char *digit = name + size - 2; ++*digit > '9'; digit--)
        *digit = '0';
    return name;
}

// Defines a row's function that repeats one step, in which `i` counts.
#define REPEAT(name, ...) \
    static void name(id *objects, long count) { \
        for (unsigned long i = 0; i < count; i++) { __VA_ARGS__; } \
    }

// The same for a call that gives a list of this length, which the caller frees.
#define COPY_LIST(name, length, function, ...) \
    REPEAT(name, unsigned found; free(function(__VA_ARGS__, &found)); CHECK(found == length))

// A row, and the same row on two threads that ask about the same things.
#define ALONE_AND_CONTENDED(name, run, setUp) {name, run, setUp}, {name "_2threads", run, setUp, TWO_THREADS}
