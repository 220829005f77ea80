// Objects of any size, linked through their second word.
#pragma once
#include "resident.h"
#include <objc/oxobjc.h>

enum { MIB = 1 << 20 };

static inline id make(size_t size) {
    return class_createInstance([Root class], size - class_getInstanceSize([Root class]));
}

static inline id *link_of(id object) { return (id *)object + 1; }

static inline id make_before(id rest, size_t size) {
    id object = make(size);
    *link_of(object) = rest;
    return object;
}

static inline id make_chain(size_t size, size_t bytes) {
    id chain = nil;
    for (size_t count = bytes / size; count > 0; count--)
        chain = make_before(chain, size);
    return chain;
}

static inline void release_chain(id chain) {
    for (id next; chain; chain = next) {
        next = *link_of(chain);
        [chain release];
    }
}
