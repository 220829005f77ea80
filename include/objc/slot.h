/* Method lookups whose results the caller may keep, in the two forms that libobjc2 defines. */
#ifndef OXOBJC_SLOT_H
#define OXOBJC_SLOT_H

#include "objc.h"

struct objc_super;

/** What a lookup found. One that may be kept may also be cast to Method. */
struct objc_slot2 {
    IMP method;
};

/** The older form. It belongs to the calling thread, and the thread's next lookup overwrites it. */
struct objc_slot {
    __unsafe_unretained Class owner;
    __unsafe_unretained Class cachedFor;
    const char *types;
    int version;
    IMP method;
    SEL selector;
};

/**
 * Grows whenever a lookup might give another answer than before. A `struct objc_slot2` holds for
 * its class and selector while this equals the version that came with it. Version 0 never holds.
 */
#ifdef __clang__
__extension__ OBJC_EXPORT _Atomic(uint64_t) objc_method_cache_version;
#else
OBJC_EXPORT volatile uint64_t objc_method_cache_version;
#endif

/** The method that instances of `cls` run, or NULL. Nothing is forwarded. `version` may be NULL. */
OBJC_EXPORT struct objc_slot2 *objc_get_slot2(Class cls, SEL selector, uint64_t *version);

/** What a message would run. Never NULL. objc_proxy_lookup may replace `*receiver`. */
OBJC_EXPORT struct objc_slot2 *objc_slot_lookup_version(id *receiver, SEL selector,
                                                        uint64_t *version);

/** What a message to super would run. Never NULL. */
OBJC_EXPORT struct objc_slot2 *objc_slot_lookup_super2(struct objc_super *start, SEL selector);

/** The code of objc_slot_lookup_version's slot. */
OBJC_EXPORT IMP objc_msg_lookup2(id *receiver, SEL selector);

/** objc_get_slot2 in the older form, with the method's owner and types. */
OBJC_EXPORT struct objc_slot *objc_get_slot(Class cls, SEL selector);

/** objc_slot_lookup_version in the older form, with the selector's types. `sender` is unused. */
OBJC_EXPORT struct objc_slot *objc_msg_lookup_sender(id *receiver, SEL selector, id sender);

/** objc_slot_lookup_super2 in the older form. */
OBJC_EXPORT struct objc_slot *objc_slot_lookup_super(struct objc_super *start, SEL selector);

#endif
