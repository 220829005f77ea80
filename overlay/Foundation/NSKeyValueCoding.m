// Base takes every ivar that it reaches directly for a strong one.
#define _GNU_SOURCE
#include "../support.h"

#import <GNUstepBase/GSObjCRuntime.h>
#include <dlfcn.h>
#include <objc/objc-internal.h>

static Ivar ivarAt(id object, ptrdiff_t offset) {
    Ivar found = NULL;
    for (Class cls = object_getClass(object); cls && !found; cls = class_getSuperclass(cls)) {
        Ivar *ivars = class_copyIvarList(cls, NULL);
        for (Ivar *each = ivars; each && *each; each++) {
            if (ivar_getOffset(*each) == offset && ivar_getTypeEncoding(*each)[0] == _C_ID)
                found = *each;
        }
        free(ivars);
    }
    return found;
}

static __typeof__(GSObjCSetVal) *basesSetter;
static __typeof__(GSObjCGetVal) *basesGetter;

__attribute__((constructor)) static void findBases(void) {
    basesSetter = dlsym(RTLD_NEXT, "GSObjCSetVal");
    basesGetter = dlsym(RTLD_NEXT, "GSObjCGetVal");
}

static Ivar objectIvar(id object, SEL accessor, const char *type, int offset) {
    return !accessor && type && type[0] == _C_ID ? ivarAt(object, offset) : NULL;
}

void GSObjCSetVal(NSObject *self, const char *key, id value, SEL setter, const char *type, unsigned size,
                  int offset) {
    Ivar ivar = objectIvar(self, setter, type, offset);
    if (ivar)
        return object_setIvarWithStrongDefault(self, ivar, value);
    // Base's own +load methods can come here before the constructor has run.
    if (!basesSetter)
        findBases();
    basesSetter(self, key, value, setter, type, size, offset);
}

id GSObjCGetVal(NSObject *self, const char *key, SEL getter, const char *type, unsigned size, int offset) {
    Ivar ivar = objectIvar(self, getter, type, offset);
    if (ivar)
        return object_getIvar(self, ivar);
    if (!basesGetter)
        findBases();
    return basesGetter(self, key, getter, type, size, offset);
}

#ifdef OXOBJC_ABI_APPLE

static const char *spell(char *buffer, const char *prefix, const char *key) {
    char *start = stpcpy(buffer, prefix);
    strcpy(start, key);
    if (strcmp(prefix, "") && strcmp(prefix, "_"))
        *start = toupper(*start);
    return buffer;
}

// The ivar that -valueForKey: would read, if it is an object and no accessor comes first.
static Ivar directIvar(id object, const char *key) {
    char name[strlen(key) + sizeof "_get"];
    for (const char **prefix = (const char *[]){"", "get", "is", "_get", "_", NULL}; *prefix; prefix++) {
        if ([object respondsToSelector:sel_registerName(spell(name, *prefix, key))])
            return NULL;
    }
    Ivar ivar = NULL;
    for (const char **prefix = (const char *[]){"_", "_is", "", "is", NULL}; *prefix && !ivar; prefix++)
        ivar = class_getInstanceVariable(object_getClass(object), spell(name, *prefix, key));
    BOOL isObject = ivar && ivar_getTypeEncoding(ivar)[0] == _C_ID;
    return isObject && [[object class] accessInstanceVariablesDirectly] ? ivar : NULL;
}

// This Base caches an ivar's offset and reads the word, which may be an object that is dying.
OX_WRAP("NSObject", "-valueForKey:", id, valueForKey, NSString *key) {
    Class cls = object_getClass(self);
    while (cls && !class_getWeakIvarLayout(cls))
        cls = class_getSuperclass(cls);
    Ivar ivar = cls && key.length > 0 && key.length < 256 ? directIvar(self, key.UTF8String) : NULL;
    return ivar ? object_getIvar(self, ivar) : valueForKeyOriginal(self, _cmd, key);
}

#endif
