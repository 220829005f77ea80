#include "test.h"

id literal(void) { return @"text"; }
