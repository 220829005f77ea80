// Protocols.
#include "calls.h"

#define STORED @protocol(Stored)

REPEAT(getProtocol, CHECK(objc_getProtocol(i % 2 ? "Stored" : "Drawable")))
REPEAT(getName, CHECK(protocol_getName(STORED)))
REPEAT(isEqual, CHECK(protocol_isEqual(STORED, i % 2 ? STORED : @protocol(Named)) == i % 2))
REPEAT(conforms, CHECK(protocol_conformsToProtocol(STORED, i % 2 ? @protocol(Archivable) : @protocol(Named)) == i % 2))
REPEAT(description, CHECK(protocol_getMethodDescription(STORED, @selector(setTitle:), 1, 1).name))
REPEAT(getProperty, CHECK(protocol_getProperty(STORED, "title", 1, 1)))
COPY_LIST(protocolsOfClass, 2, class_copyProtocolList, large)
COPY_LIST(inherited, 2, protocol_copyProtocolList, STORED)
COPY_LIST(descriptions, 3, protocol_copyMethodDescriptionList, STORED, 1, 1)
COPY_LIST(properties, 1, protocol_copyPropertyList, STORED)

REPEAT(copyAll, unsigned found; free(objc_copyProtocolList(&found)); CHECK(found >= 5))

static void makeProtocols(id *objects, long count) {
    static char name[] = "MadeProtocol000000";
    for (long i = 0; i < count; i++) {
        Protocol *made = objc_allocateProtocol(nextName(name, sizeof name));
        protocol_addMethodDescription(made, @selector(sides), "q16@0:8", 1, 1);
        protocol_addMethodDescription(made, @selector(didStore), "v16@0:8", 0, 1);
        objc_registerProtocol(made);
    }
}

const Row protocolRows[] = {
    ALONE_AND_CONTENDED("objc_getProtocol", getProtocol, NULL),
    {"protocol_getName", getName},
    {"protocol_isEqual", isEqual},
    ALONE_AND_CONTENDED("protocol_conformsToProtocol", conforms, NULL),
    ALONE_AND_CONTENDED("protocol_getMethodDescription", description, NULL),
    {"protocol_getProperty", getProperty},
    ALONE_AND_CONTENDED("class_copyProtocolList", protocolsOfClass, findSubjects),
    {"protocol_copyProtocolList", inherited},
    {"protocol_copyMethodDescriptionList", descriptions},
    {"protocol_copyPropertyList", properties},
    {"objc_copyProtocolList", copyAll},
    {"objc_allocateProtocol", makeProtocols, .fixedCount = 100},
    {NULL},
};
