#include "test.h"

SEL label_selector(void) { return @selector(label); }
