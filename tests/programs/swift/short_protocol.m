// An older compiler's protocol record stops after its flags, and what follows is not read.
//! needs: apple
#include "apple_records.h"

static struct {
    uint32_t stride, count;
    const char *name, *types;
    IMP imp;
} methods = {24, 1, "greet", "v16@0:8"};

static struct {
    Class isa;
    const char *name;
    const void *protocols, *methods[4], *properties;
    uint32_t size, flags;
    long unrelated[3];
} record = {.name = "Short", .methods = {&methods}, .size = 72, .unrelated = {-1, -1, -1}};

LIST_IN(objc_protolist, record);

int main(void) {
    Protocol *protocol = objc_getProtocol("Short");
    CHECK_STRING(protocol_getMethodDescription(protocol, @selector(greet), YES, YES).types, "v16@0:8");
    CHECK(protocol_copyPropertyList2(protocol, NULL, YES, NO) == NULL);
}
