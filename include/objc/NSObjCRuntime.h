/* The integer types that NSObject's methods use. A Foundation's definitions take precedence. */
#ifndef OXOBJC_NSOBJCRUNTIME_H
#define OXOBJC_NSOBJCRUNTIME_H

#include <limits.h>

#include "objc.h"

#ifndef NSINTEGER_DEFINED
#  define NSINTEGER_DEFINED 1
typedef long NSInteger;
typedef unsigned long NSUInteger;
#  define NSIntegerMin LONG_MIN
#  define NSIntegerMax LONG_MAX
#  define NSUIntegerMax ULONG_MAX
#endif

#if defined(OXOBJC_ABI_APPLE) && !defined(NS_DESIGNATED_INITIALIZER)
#  define NS_DESIGNATED_INITIALIZER __attribute__((objc_designated_initializer))
#endif

#endif
