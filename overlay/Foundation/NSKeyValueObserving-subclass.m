// On a Mac an observed object has the class NSKVONotifying_NAME, which -class conceals. Libraries that change
// an object's class look for that, and then leave the class alone. Base's own subclass is concealed even from
// object_getClass, so they would replace it, and the observers would hear no more. Base's goes under this one.
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

static char subclassKey, parkedKey;

static BOOL isKVOA(id self, SEL _cmd) {
    return YES;
}

static BOOL isNotifying(Class cls) {
    return cls && objc_getAssociatedObject(class_getSuperclass(cls), &subclassKey) == cls;
}

static Class notifyingSubclassOf(Class cls) {
    @synchronized(cls) {
        Class subclass = objc_getAssociatedObject(cls, &subclassKey);
        if (subclass)
            return subclass;
        NSString *name = [NSString stringWithFormat:@"NSKVONotifying_%s", class_getName(cls)];
        if (!(subclass = objc_allocateClassPair(cls, name.UTF8String, 0)))
            return Nil;
        class_addMethod(subclass, @selector(class), imp_implementationWithBlock(^(id self) { return cls; }), "#16@0:8");
        IMP superclass = imp_implementationWithBlock(^(id self) { return class_getSuperclass(cls); });
        class_addMethod(subclass, @selector(superclass), superclass, "#16@0:8");
        class_addMethod(subclass, sel_registerName("_isKVOA"), (IMP)isKVOA, "c16@0:8");
        class_addMethod(object_getClass(subclass), @selector(initialize), imp_implementationWithBlock(^(id self){}), "v16@0:8");
        objc_registerClassPair(subclass);
        objc_setAssociatedObject(cls, &subclassKey, subclass, OBJC_ASSOCIATION_ASSIGN);
        return subclass;
    }
}

// Not a tagged pointer, a class or a literal, nor an object that has a concealed class already.
static BOOL canChangeClass(id object) {
    Class cls = object_getClass(object);
    return (uintptr_t)(void *)object % sizeof(void *) == 0 && !class_isMetaClass(cls) && *(Class *)object == cls &&
           ![object isKindOfClass:[NSString class]];
}

// The lock also covers Base's work, or removing the last observer would drop one that another thread is adding.
OX_WRAP("NSObject", "-addObserver:forKeyPath:options:context:", void, addObserver, id observer, NSString *path,
        NSKeyValueObservingOptions options, void *context) {
    @synchronized(self) {
        Class cls = object_getClass(self), subclass = canChangeClass(self) && !isNotifying(cls) ? notifyingSubclassOf(cls) : Nil;
        // Base's class lasts as long as the object, so one from an earlier spell is used again.
        Class parked = objc_getAssociatedObject(self, &parkedKey);
        if (subclass)
            object_setClass(self, parked && class_getSuperclass(parked) == subclass ? parked : subclass);
        addObserverOriginal(self, _cmd, observer, path, options & ~NSKeyValueObservingOptionInitial, context);
    }
    if (options & NSKeyValueObservingOptionInitial) {
        NSMutableDictionary *change = [NSMutableDictionary dictionary];
        change[NSKeyValueChangeKindKey] = @(NSKeyValueChangeSetting);
        if (options & NSKeyValueObservingOptionNew)
            change[NSKeyValueChangeNewKey] = [self valueForKeyPath:path] ?: [NSNull null];
        [observer observeValueForKeyPath:path ofObject:self change:change context:context];
    }
}

OX_WRAP("NSObject", "-removeObserver:forKeyPath:context:", void, removeObserver, id observer, NSString *path, void *context) {
    @synchronized(self) {
        removeObserverOriginal(self, _cmd, observer, path, context);
        Class cls = object_getClass(self);
        if (isNotifying(cls) && ![self observationInfo])
            objc_setAssociatedObject(self, &parkedKey, object_setClass(self, class_getSuperclass(cls)), OBJC_ASSOCIATION_ASSIGN);
    }
}

// Since macOS 10.13 an object may go while it is observed. Base raises, and describes the freed object as it does.
OX_WRAP("_NSKVOObservationInfo", "-dealloc", void, forgetObservers) {
    [*(NSMutableDictionary **)OXIvar(self, "_keyObserverMap") removeAllObjects];
    forgetObserversOriginal(self, _cmd);
}

#endif
