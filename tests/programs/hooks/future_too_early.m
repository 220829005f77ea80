// A placeholder is not yet a class.
//! needs: apple
//! signal: SIGABRT
#include "test.h"

int main(void) { class_createInstance(objc_getFutureClass("Awaited"), 0); }
