/* Base's factories give `id` here, so that `[Class factory].property` would not compile. */
#pragma once
#pragma GCC system_header
#import <Foundation/NSCharacterSet.h>
#import <Foundation/NSDecimal.h>
#import <Foundation/NSDictionary.h>

#ifdef OXOBJC_ABI_APPLE
#  define id instancetype
#endif
#include_next <Foundation/NSScanner.h>
#undef id
