//! flags: -w
#include "test.h"

Class protocol_class;

// Priority 0 is reserved, which draws a warning, and runs ahead of the start object.
__attribute__((constructor(0))) static void construct(void) {
    protocol_class = objc_lookUpClass("Protocol");
}
