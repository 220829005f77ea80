// Shows how far a class has come, without moving it further.
#pragma once
#include "test.h"
#include <objc/oxobjc.h>

static inline void say_state(const char *name) {
    unsigned state = oxobjc_getClassState(name);
    say("%s: %s%s%s%s", name,
        state & OXOBJC_CLASS_REALIZED ? "realized"
        : state & OXOBJC_CLASS_KNOWN  ? "unrealized"
                                      : "unknown",
        state & OXOBJC_CLASS_INITIALIZED ? ", initialized" : "",
        state & OXOBJC_CLASS_EXTENDED ? ", extended" : "",
        state & OXOBJC_METACLASS_EXTENDED ? ", metaclass extended" : "");
}
