// Checks on Core Foundation's objects, from C or from Objective-C without ARC.
#pragma once
#include "test.h"

#include <CoreFoundation/CoreFoundation.h>

static inline const char *text_of(CFTypeRef object) {
    static char text[4096];
    if (!object)
        return NULL;
    CFStringRef description = CFCopyDescription(object);
    CHECK(CFStringGetCString(description, text, sizeof text, kCFStringEncodingUTF8));
    CFRelease(description);
    return text;
}

#define CHECK_TEXT(object, expected) CHECK_STRING(text_of(object), expected)

// For the result of a function with Create or Copy in its name.
#define CHECK_OWNED(call, expected)   \
    do {                              \
        CFTypeRef owned_ = (call);    \
        CHECK_TEXT(owned_, expected); \
        CFRelease(owned_);            \
    } while (0)

#define CHECK_RANGE(call, start, count)       \
    do {                                      \
        CFRange range_ = (call);              \
        CHECK_EQUAL(range_.location, start);  \
        CHECK_EQUAL(range_.length, count);    \
    } while (0)

#define ALL(string) CFRangeMake(0, CFStringGetLength(string))
