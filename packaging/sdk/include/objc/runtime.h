/* Code written for GNUstep expects libobjc2's additions in this header. */
#include_next <objc/runtime.h>
#include <objc/runtime-gnustep.h>
