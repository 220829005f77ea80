// What the test programs share: a root class on every ABI, checks, output and plug-ins.
#pragma once

#include <dlfcn.h>
#include <objc/message.h>
#include <objc/runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __OBJC__
#if HAS_TEST_ROOT
__attribute__((objc_root_class))
@interface Root {
    Class isa;
}
+ (id)alloc;
+ (id)new;
+ (Class)class;
- (Class)class;
- (id)init;
- (id)self;
- (id)retain;
- (oneway void)release;
- (id)autorelease;
- (unsigned long)retainCount;
- (void)dealloc;
@end
#elif ABI_FOUNDATION || ABI_APPLE_FOUNDATION
#import <Foundation/Foundation.h>
#else
#include <objc/NSObject.h>
#endif
#endif

// Prints a line at once, so that it survives an abort and is not repeated by a fork.
#define say(...) ((void)printf(__VA_ARGS__), (void)putchar('\n'), (void)fflush(stdout))

// Exits rather than aborts, so that a failure is never taken for an expected fatal error.
#define FAIL(format, ...) \
    (fprintf(stderr, "%s:%d: " format "\n", __FILE__, __LINE__, ##__VA_ARGS__), _Exit(1))

#define CHECK(...) ((__VA_ARGS__) ? (void)0 : FAIL("failed: %s", #__VA_ARGS__))

#define CHECK_EQUAL(actual, expected)                                                \
    do {                                                                             \
        long long actual_ = (long long)(actual), expected_ = (long long)(expected);  \
        if (actual_ != expected_)                                                    \
            FAIL("%s is %lld, not %lld", #actual, actual_, expected_);               \
    } while (0)

#define CHECK_STRING(actual, expected)                                                       \
    do {                                                                                     \
        const char *actual_ = (actual), *expected_ = (expected);                             \
        if (!actual_ || strcmp(actual_, expected_) != 0)                                     \
            FAIL("%s is \"%s\", not \"%s\"", #actual, actual_ ? actual_ : "NULL", expected_); \
    } while (0)

// Opens the plug-in built from the part NAME.m.
static inline void *load_plugin(const char *name) {
    char path[256];
    snprintf(path, sizeof path, "./%s.so", name);
    void *handle = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    if (!handle)
        FAIL("%s", dlerror());
    return handle;
}
