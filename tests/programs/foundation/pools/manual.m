// What ARC forbids: NSAutoreleasePool by name.
#include "test.h"

void *open_pool(void) {
    return [NSAutoreleasePool new];
}

void drain_pool(void *pool) {
    [(NSAutoreleasePool *)pool drain];
}

unsigned objects_in_current_pool(void) {
    return [[NSAutoreleasePool currentPool] autoreleaseCount];
}

// Takes a result as manual code does, without claiming it.
void call_and_ignore(id (*function)(void)) {
    function();
}
