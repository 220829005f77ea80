#include "apple_records.h"

CLASS_RECORD(RealResilient, "RealResilient", NSObject, SWIFT_BIT, NULL);
CLASS_RECORD(RealUnused, "RealUnused", NSObject, SWIFT_BIT, NULL);

static Class instantiate(const struct class_record *pattern, Class stub) {
    Class cls = _objc_realizeClassFromSwift(relocated(pattern), stub);
    say("initializer of %s", class_getName(cls));
    return cls;
}

static Class resilient(Class stub, void *argument) {
    return instantiate(&RealResilient_class, stub);
}

static Class unused(Class stub, void *argument) { return instantiate(&RealUnused_class, stub); }

CLASS_STUB(Resilient, resilient);
CLASS_STUB(Unused, unused);
