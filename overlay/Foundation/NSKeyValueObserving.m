// Base observes a setter of a struct with code that passes on only the integer registers, and
// refuses one of a large struct or of a bool.
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

#include <objc/oxobjc-calls.h>
#include <objc/runtime-gnustep.h>

static void notifyAround(id self, SEL selector, void (^set)(Method)) {
    // The setter of both `url` and `Url` is -setUrl:. A key that nothing observes is ignored.
    NSString *name = NSStringFromSelector(selector);
    NSString *capital = [name substringWithRange:NSMakeRange(3, name.length - 4)];
    NSString *small = [[capital substringToIndex:1].lowercaseString stringByAppendingString:[capital substringFromIndex:1]];
    NSArray *keys = [small isEqual:capital] ? @[ small ] : @[ small, capital ];
    for (NSString *key in keys)
        [self willChangeValueForKey:key];
    set(class_getInstanceMethod(object_getClass(self), selector));
    for (NSString *key in keys.reverseObjectEnumerator)
        [self didChangeValueForKey:key];
}

// Wherever a value of up to four words travels, it is among these on either processor.
#define ANY_SMALL(word, real) \
    word a, word b, word c, word d, word e, word f, word g, word h, real k, real l, real m, real n

static void setSmall(id self, SEL selector, ANY_SMALL(long, double)) {
    notifyAround(self, selector, ^(Method setter) {
        ((__typeof__(setSmall) *)method_getImplementation(setter))(self, selector, ANY_SMALL(, ));
    });
}

// Any larger one is passed in memory, and starts where this would.
typedef struct {
    long words[5];
} Large;

static void setLarge(id self, SEL selector, Large start) {
    void **values = (void *[]){NULL, &self, &selector, &start};
    notifyAround(self, selector, ^(Method setter) {
        oxobjc_call(method_getImplementation(setter), method_getTypeEncoding(setter), values);
    });
}

// Base asks this first, when a key of an object gains an observer.
BOOL OXEnsureKeyWillNotify(id object, NSString *key) {
    const char *name = key.UTF8String;
    char setterName[strlen(name) + sizeof "set:"];
    sprintf(setterName, "set%s:", name);
    setterName[3] = (char)toupper(setterName[3]);
    SEL selector = sel_registerName(setterName);
    Method setter = class_getInstanceMethod(object_getClass(object), selector);
    if (!setter)
        return NO;
    const char *types = method_getTypeEncoding(setter);
    const char *type = [[NSMethodSignature signatureWithObjCTypes:types] getArgumentTypeAtIndex:2];
    if (!strchr("{B", *type) || ![[object class] automaticallyNotifiesObserversForKey:key])
        return NO;
    IMP code = oxobjc_getPassedSize(type, NULL) < sizeof(Large) ? (IMP)setSmall : (IMP)setLarge;
    object_addMethod_np(object, selector, code, types);
    return YES;
}

// Base counts below zero for an observer that was added in the middle of a change, and never tells it of another.
OX_WRAP("_NSKVOKeypathObserver", "-popDidChange", BOOL, endsOutermostChange) {
    static _Atomic ptrdiff_t depthOffset;
    if (!depthOffset)
        depthOffset = (char *)OXIvar(self, "_changeDepth") - (char *)self;
    int *depth = (int *)((char *)self + depthOffset), seen = __atomic_load_n(depth, __ATOMIC_RELAXED);
    while (seen && !__atomic_compare_exchange_n(depth, &seen, seen - 1, true, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED)) {
    }
    return seen ? seen == 1 : (OX_IVAR(NSUInteger, _options) & OXObservingChangeUnderWay) != 0;
}

#elif GNUSTEP_BASE_MINOR_VERSION < 29

@implementation NSObject (OXObserving)

// This Base keeps one observation for an observer and a path, so the context adds nothing.
- (void)removeObserver:(NSObject *)observer forKeyPath:(NSString *)path context:(void *)context {
    [self removeObserver:observer forKeyPath:path];
}

@end

#endif
