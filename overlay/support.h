// What the overlay's files share.
#pragma once

#import <Foundation/Foundation.h>
#include <objc/message.h>
#include <objc/runtime.h>
#include <pthread.h>

// Replacing GNUstep's methods is the point.
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

#define OX_HIDDEN __attribute__((visibility("hidden")))

// `method` is "-name" or "+name". Another version of GNUstep may lack it, and then needs no mending.
static inline void OXWrap(const char *className, const char *method, IMP wrapper, void *original) {
    Class cls = objc_lookUpClass(className);
    if (method[0] == '+')
        cls = object_getClass(cls);
    SEL selector = sel_registerName(method + 1);
    Method found = class_getInstanceMethod(cls, selector);
    if (found) {
        *(IMP *)original = method_getImplementation(found);
        class_replaceMethod(cls, selector, wrapper, method_getTypeEncoding(found));
    }
}

// Starts a function that stands in for a method, and that can call GNUstep's as NAMEOriginal.
// A category could neither do that nor name a private class.
#define OX_WRAP(className, method, Result, name, ...)                     \
    static Result (*name##Original)(id, SEL, ##__VA_ARGS__);              \
    static Result name(id self, SEL _cmd, ##__VA_ARGS__);                 \
    __attribute__((constructor)) static void name##Install(void) {        \
        OXWrap(className, method, (IMP)name, &name##Original);            \
    }                                                                     \
    static Result name(id self, SEL _cmd, ##__VA_ARGS__)

// For a method that only retains its block, which leaves one on the stack where it is.
#define OX_COPY_FIRST(className, method, name)          \
    OX_WRAP(className, method, void, name, id block) {  \
        id copy = [block copy];                         \
        name##Original(self, _cmd, copy);               \
        [copy release];                                 \
    }

// For a setter that only stores its block's address.
#define OX_KEEP_ARGUMENT(className, method, name)                                       \
    OX_WRAP(className, method, void, name, id block) {                                  \
        id copy = [block copy];                                                         \
        name##Original(self, _cmd, copy);                                               \
        objc_setAssociatedObject(self, &name##Original, copy, OBJC_ASSOCIATION_RETAIN); \
        [copy release];                                                                 \
    }

// An option for an observer that must hear of a change that had begun before it was added.
static const NSKeyValueObservingOptions OXObservingChangeUnderWay = 1 << 16;

// The address of an ivar that GNUstep's headers hide.
static inline void *OXIvar(id object, const char *name) {
    return (char *)(__bridge void *)object + ivar_getOffset(class_getInstanceVariable(object_getClass(object), name));
}

#define OX_IVAR(Type, name) (*(Type *)OXIvar(self, #name))

static inline void OXUnlock(pthread_mutex_t **lock) {
    pthread_mutex_unlock(*lock);
}

#define OX_LOCK_FOR_SCOPE(lock) \
    __attribute__((cleanup(OXUnlock), unused)) pthread_mutex_t *held = (pthread_mutex_lock(lock), lock)
