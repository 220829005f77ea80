/* Base's factories give `id` here, so that `[Class factory].property` would not compile. */
#pragma once
#pragma GCC system_header
#import <Foundation/NSObject.h>
#import <Foundation/NSRange.h>

#ifdef OXOBJC_ABI_APPLE
#  define id instancetype
#endif
#include_next <Foundation/NSIndexSet.h>
#undef id
