/* On a Mac, -std=c99 does not hide POSIX and BSD. Only asking for a standard by its macro does. */
#pragma GCC system_header
#if !defined(_FEATURES_H) && !defined(GNUSTEP) && !defined(_DEFAULT_SOURCE)
#  if defined(_DARWIN_C_SOURCE) || !(defined(_POSIX_C_SOURCE) || defined(_XOPEN_SOURCE) || defined(_ANSI_SOURCE))
#    define _DEFAULT_SOURCE 1
#  endif
#endif
#include_next <features.h>
