// An initializer that returns without realizing its class is named, rather than called for ever.
//! needs: apple
//! signal: SIGABRT
#include "apple_records.h"

static Class idle(Class cls, void *argument) { return cls; }

SWIFT_CLASS(Shape, "Shape", NSObject, idle);

int main(void) { objc_getClass("Shape"); }
