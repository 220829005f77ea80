/* An old name for <objc/runtime.h> and <objc/message.h>. */
#include "objc-runtime.h"
