// Plain C is told that it is on a Mac, and gets the Mac's attributes beside glibc's own names.
//! needs: apple
#include <stdio.h>

// Each has a member whose name is one of the attributes.
#include <asm/stat.h>
#include <linux/icmp.h>
#include <linux/sysctl.h>
#include <spawn.h>

#include <Availability.h>
#include <MacTypes.h>
#include <TargetConditionals.h>

#include "test.h"

#if !TARGET_OS_MAC || !TARGET_OS_OSX || TARGET_OS_IPHONE || TARGET_OS_SIMULATOR || defined(__APPLE__)
#  error "the wrong system"
#endif
#if MAC_OS_X_VERSION_MIN_REQUIRED < MAC_OS_X_VERSION_10_12 || __MAC_OS_X_VERSION_MAX_ALLOWED >= __MAC_11_0
#  error "the wrong release"
#endif

// Code asks about BOOL in both ways.
#if defined(OBJC_BOOL_IS_BOOL) && !OBJC_BOOL_IS_BOOL
#  error "#ifdef and #if disagree"
#endif
_Static_assert(OBJC_BOOL_IS_BOOL == _Generic((BOOL)0, _Bool: 1, default: 0), "");

__used static const char note[] = "kept";
__deprecated __printflike(1, 2) void report(const char *format, ...);
API_AVAILABLE(macos(10.12), ios(10.0)) API_UNAVAILABLE(watchos) __OSX_AVAILABLE_STARTING(__MAC_10_6, __IPHONE_4_0)
static int first(const int *__nonnull numbers, int *__nullable (*__nullable __unused unused)(void)) {
    return numbers[0];
}
int *__nonnull (*qualified)(void);
int *_Nonnull (^qualified_block)(int, int);
void attributed(void *a, void *b) __nonnull((1, 2));

int main(void) {
    __unused int spare;
    CHECK_EQUAL(first((int[]){7}, NULL), 7);
    CHECK_EQUAL(TARGET_CPU_X86_64 + TARGET_CPU_ARM64, 1);
    CHECK(sizeof(SInt32) == 4 && sizeof(UInt64) == 8 && sizeof(UniChar) == 2 && sizeof(OSStatus) == 4);
    int reached = 0;
    if (__builtin_available(macOS 13, *)) reached = 1;
    CHECK(reached);
}
