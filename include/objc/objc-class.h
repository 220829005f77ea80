/* An old name for the runtime's headers, which swizzling libraries still import. */
#include "message.h"
#include "runtime.h"
