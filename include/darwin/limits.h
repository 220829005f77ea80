/* The compiler's header, with what Darwin's adds. */
#pragma GCC system_header
#include_next <limits.h>

#if defined(__USE_MISC) && !defined(OXOBJC_LIMITS_H)
#define OXOBJC_LIMITS_H

#ifndef LONG_LONG_MAX
#  define LONG_LONG_MAX __LONG_LONG_MAX__
#  define LONG_LONG_MIN (-__LONG_LONG_MAX__ - 1LL)
#  define ULONG_LONG_MAX (__LONG_LONG_MAX__ * 2ULL + 1ULL)
#endif
#define SIZE_T_MAX ULONG_MAX
#define OFF_MAX LONG_MAX

#endif
