/* An older name for these two headers together. */
#include "message.h"
#include "runtime.h"
