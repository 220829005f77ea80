// The constants that must be Foundation's own objects, or that have to be made.
#include "bridge.h"

static void *allocate(CFIndex size, CFOptionFlags hint, void *info) {
    return malloc(size);
}

static void *reallocate(void *memory, CFIndex size, CFOptionFlags hint, void *info) {
    return realloc(memory, size);
}

static void deallocate(void *memory, void *info) {
    free(memory);
}

static CFAllocatorRef newHeapAllocator(void) {
    CFAllocatorContext context = {.allocate = allocate, .reallocate = reallocate, .deallocate = deallocate};
    return CFAllocatorCreate(NULL, &context);
}

const CFAllocatorRef kCFAllocatorDefault = NULL;

#define EACH_CONSTANT(DO)                                                                  \
    DO(kCFAllocatorSystemDefault, newHeapAllocator())                                      \
    DO(kCFAllocatorMalloc, newHeapAllocator())                                             \
    DO(kCFAllocatorMallocZone, newHeapAllocator())                                         \
    DO(kCFAllocatorNull, CFAllocatorCreate(NULL, &(CFAllocatorContext){0}))                \
    DO(kCFNull, [NSNull null])                                                             \
    DO(kCFBooleanTrue, [NSNumber numberWithBool:YES])                                      \
    DO(kCFBooleanFalse, [NSNumber numberWithBool:NO])                                      \
    DO(kCFNumberPositiveInfinity, OX_OWNED(@(INFINITY + 0.0)))                             \
    DO(kCFNumberNegativeInfinity, OX_OWNED(@(-INFINITY + 0.0)))                            \
    DO(kCFNumberNaN, OX_OWNED(@(NAN + 0.0)))                                               \
    DO(kCFRunLoopDefaultMode, NSDefaultRunLoopMode)                                        \
    DO(kCFRunLoopCommonModes, NSRunLoopCommonModes)                                        \
    DO(kCFErrorDomainPOSIX, NSPOSIXErrorDomain)                                            \
    DO(kCFErrorDomainOSStatus, NSOSStatusErrorDomain)                                      \
    DO(kCFErrorDomainMach, NSMACHErrorDomain)                                              \
    DO(kCFErrorDomainCocoa, NSCocoaErrorDomain)                                            \
    DO(kCFErrorLocalizedDescriptionKey, NSLocalizedDescriptionKey)                         \
    DO(kCFErrorLocalizedFailureReasonKey, NSLocalizedFailureReasonErrorKey)                \
    DO(kCFErrorLocalizedRecoverySuggestionKey, NSLocalizedRecoverySuggestionErrorKey)      \
    DO(kCFErrorUnderlyingErrorKey, NSUnderlyingErrorKey)                                   \
    DO(kCFErrorURLKey, NSURLErrorKey)                                                      \
    DO(kCFErrorFilePathKey, NSFilePathErrorKey)

// The headers call each one `const`, so here it has another name for the same symbol.
#define DEFINE(name, value) const void *name##Variable __asm__(#name);
#define ASSIGN_ONE(name, value) name##Variable = value;

EACH_CONSTANT(DEFINE)

@implementation NSNull (OXConstants)

+ (void)load {
    EACH_CONSTANT(ASSIGN_ONE)
}

@end
