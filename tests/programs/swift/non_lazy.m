// A class that must be realized at load cannot wait for Swift, whose runtime is not yet running.
//! needs: apple
//! signal: SIGABRT
#include "apple_records.h"

static Class initialize(Class cls, void *argument) { FAIL("the initializer ran"); }

SWIFT_CLASS(Eager, "Eager", NSObject, initialize);
LIST_IN(objc_nlclslist, Eager_class);

int main(void) { say("main"); }
