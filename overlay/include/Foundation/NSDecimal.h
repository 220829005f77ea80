#pragma once
#pragma GCC system_header

/* Mac code reads these fields by Apple's names. `_length` counts digits here, and is 0 for the same values. */
#if defined(OXOBJC_ABI_APPLE) && !defined(GNUSTEP)
#  import <Foundation/NSObject.h>
#  define exponent _exponent
#  define isNegative _isNegative
#  define length _length
#  include_next <Foundation/NSDecimal.h>
#  undef exponent
#  undef isNegative
#  undef length
#else
#  include_next <Foundation/NSDecimal.h>
#endif
