/* Base's factories give `id` here, so that `[Class factory].property` would not compile. */
#pragma once
#pragma GCC system_header
#import <Foundation/NSString.h>

#ifdef OXOBJC_ABI_APPLE
#  define id instancetype
#endif
#include_next <Foundation/NSCharacterSet.h>
#undef id
