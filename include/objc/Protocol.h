/* The class of @protocol(...) objects. Ask about them with the protocol_ functions. */
#ifndef OXOBJC_PROTOCOL_H
#define OXOBJC_PROTOCOL_H

#include "objc.h"

#if defined(__OBJC__) && defined(OXOBJC_ABI_APPLE)
#  include "NSObject.h"
#  include "runtime.h"
@interface Protocol : NSObject
@end
#elif defined(__OBJC__)
#  include "Object.h"
@interface Protocol : Object
@end
#endif

#endif
