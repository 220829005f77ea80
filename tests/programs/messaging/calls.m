// A message of any type can be taken apart, made again and answered, from its encoding alone.
//! needs: apple
#include "test.h"

#include <objc/oxobjc-calls.h>

#include "../overlay/support/echoes.h"

static Echo *echo;

static void relay_message(id receiver, SEL selector, oxobjc_message_t message) {
    Method method = class_getInstanceMethod([Echo class], selector);
    const char *types = method_getTypeEncoding(method);
    CHECK(oxobjc_canCall(types));
    Large room[16] __attribute__((aligned(16)));
    void *values[16];
    for (int index = 0; index < 16; index++)
        values[index] = &room[index];
    oxobjc_getArguments(message, types, values);
    CHECK(*(id *)values[1] == receiver && *(SEL *)values[2] == selector);
    *(id *)values[1] = echo;
    oxobjc_call(method_getImplementation(method), types, values);
    oxobjc_setResult(message, types, values);
}

int main(void) {
    echo = [Echo new];
    oxobjc_setMessageHandler(relay_message);
    Echo *relay = (Echo *)[Root new];
    EACH_TYPE(CHECK_ECHO)
    object_dispose(relay);

    size_t alignment;
    CHECK(oxobjc_getPassedSize("[9c]", &alignment) == sizeof(void *) && alignment == sizeof(void *));
    CHECK_EQUAL(oxobjc_getPassedSize("v", NULL), 0);
    CHECK(!oxobjc_canCall("v@:{Opaque}") && !oxobjc_canCall("v@:%%$") && !oxobjc_canCall(NULL));
}
