// A small family of classes to throw, and a record of the order in which things ran.
#pragma once
#include "test.h"

#include <objc/objc-exception.h>

#define NOINLINE __attribute__((noinline, unused))

@interface Error : Root
@end
@interface FileError : Error
@end
@interface Unrelated : Root
@end

static int errors_freed;

@implementation Error
- (void)dealloc {
    errors_freed++;
    [super dealloc];
}
@end
@implementation FileError
@end
@implementation Unrelated
@end

static char steps[64];

static NOINLINE void step(char letter) { steps[strlen(steps)] = letter; }

#define CHECK_STEPS(expected)           \
    do {                                \
        CHECK_STRING(steps, expected);  \
        memset(steps, 0, sizeof steps); \
    } while (0)

static NOINLINE void throw_object(id object) { @throw object; }

static NOINLINE int has_cxx_runtime(void) {
    return dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_NOLOAD) != NULL;
}
