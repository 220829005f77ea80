// Base observes a setter of a struct with code that passes on only the integer registers.
#define _GNU_SOURCE
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

#include <dlfcn.h>

// Base refuses a struct of over six words. Wherever one travels, it is among these on either processor.
#define ANY_STRUCT(word, real) \
    word a, word b, word c, word d, word e, word f, word g, word h, word i, word j, real k, real l, real m, real n

static void setAndNotify(id self, SEL selector, ANY_STRUCT(long, double)) {
    // The setter of both `url` and `Url` is -setUrl:. A key that nothing observes is ignored.
    NSString *name = NSStringFromSelector(selector);
    NSString *capital = [name substringWithRange:NSMakeRange(3, name.length - 4)];
    NSString *small = [[capital substringToIndex:1].lowercaseString stringByAppendingString:[capital substringFromIndex:1]];
    NSArray *keys = [small isEqual:capital] ? @[ small ] : @[ small, capital ];
    for (NSString *key in keys)
        [self willChangeValueForKey:key];
    IMP setter = class_getMethodImplementation(object_getClass(self), selector);
    ((__typeof__(setAndNotify) *)setter)(self, selector, ANY_STRUCT(, ));
    for (NSString *key in keys.reverseObjectEnumerator)
        [self didChangeValueForKey:key];
}

static BOOL isBases(const void *address) {
    Dl_info its, bases;
    return dladdr(address, &its) && dladdr([NSObject class], &bases) && its.dli_fbase == bases.dli_fbase;
}

// This is how Base gives an observed object its setters.
BOOL object_addMethod_np(id object, SEL selector, IMP code, const char *types) {
    NSMethodSignature *signature = isBases(code) ? [NSMethodSignature signatureWithObjCTypes:types] : nil;
    if (signature.numberOfArguments == 3 && [signature getArgumentTypeAtIndex:2][0] == _C_STRUCT_B)
        code = (IMP)setAndNotify;
    return ((__typeof__(object_addMethod_np) *)dlsym(RTLD_NEXT, __func__))(object, selector, code, types);
}

#endif
