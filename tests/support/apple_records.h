// Apple's class metadata, written by hand, for what only Swift's compiler or Apple's linker emits.
#pragma once

#include <objc/objc-internal.h>
#include <objc/oxobjc.h>

#include "test.h"

enum { RO_METACLASS = 1, RO_HAS_INITIALIZER = 1 << 6, SWIFT_BIT = 2 };

struct read_only {
    uint32_t flags, instance_start, instance_size;
    // In a metaclass with no name, this points at its class.
    const void *ivar_layout;
    const char *name;
    const void *methods, *protocols, *ivars, *weak_layout, *properties;
    _objc_swiftMetadataInitializer initializer;
};

struct class_record {
    const void *isa, *superclass, *cache, *unused;
    const char *data;
    long swift_field;
};

struct class_stub {
    uintptr_t kind;
    _objc_swiftMetadataInitializer initializer;
};

extern char OBJC_CLASS_$_NSObject, OBJC_METACLASS_$_NSObject;

// clang declares this symbol itself, and would rename a second declaration.
extern char empty_cache;
__asm__(".weakref empty_cache, _objc_empty_cache");

// Gives a variable the symbol by which compiled Objective-C refers to a class.
#define EXPORT_AS(symbol, variable) \
    extern char symbol;             \
    __asm__(".globl " #symbol "\n.set " #symbol ", " #variable)

#define LIST_IN(list, variable) \
    __attribute__((used, section(#list))) static void *variable##_in_##list = &variable

// Defines Name_class, which the runtime does not hear of unless it is listed or handed over.
#define CLASS_RECORD(Name, runtime_name, Super, swift_bit, function)                          \
    extern struct class_record Name##_class;                                                  \
    struct read_only Name##_meta_ro = {RO_METACLASS, 40, 40, &Name##_class, runtime_name};    \
    struct read_only Name##_ro = {_Generic(function, void *: 0, default: RO_HAS_INITIALIZER), \
                                  8, 8, .name = runtime_name, .initializer = function};       \
    struct class_record Name##_meta = {&OBJC_METACLASS_$_NSObject, &OBJC_METACLASS_$_##Super, \
                                       &empty_cache, .data = (char *)&Name##_meta_ro};        \
    struct class_record Name##_class = {&Name##_meta, &OBJC_CLASS_$_##Super,                  \
                                        &empty_cache, NULL,                                   \
                                        (char *)&Name##_ro + swift_bit, 42};                  \
    EXPORT_AS(OBJC_METACLASS_$_##Name, Name##_meta);                                          \
    EXPORT_AS(OBJC_CLASS_$_##Name, Name##_class)

// A Swift class in the image's class list. The initializer may be NULL.
#define SWIFT_CLASS(Name, runtime_name, Super, initializer)          \
    CLASS_RECORD(Name, runtime_name, Super, SWIFT_BIT, initializer); \
    LIST_IN(objc_classlist, Name##_class)

// What stands for a Swift class whose address is not known until its initializer has run.
#define CLASS_STUB(Name, function)                 \
    struct class_stub Name##_stub = {1, function}; \
    LIST_IN(objc_stublist, Name##_stub);           \
    EXPORT_AS(OBJC_CLASS_$_##Name, Name##_stub)

#define AS_CLASS(record) ((Class)(void *)&(record))

static inline BOOL is_realized(const char *name) {
    return (oxobjc_getClassState(name) & OXOBJC_CLASS_REALIZED) != 0;
}

// Moves a class to the heap, as Swift does when it learns the size of a superclass's metadata.
static inline Class relocated(const struct class_record *pattern) {
    return memcpy(malloc(sizeof *pattern), pattern, sizeof *pattern);
}
