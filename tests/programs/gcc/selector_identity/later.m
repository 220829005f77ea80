#include "test.h"

SEL compiled_first(void) { return @selector(compiledFirst); }
SEL registered_first(void) { return @selector(registeredFirst); }
