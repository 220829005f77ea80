/* glibc's header, with dladdr, which it would keep for those who ask for GNU's extensions. */
#pragma GCC system_header
#include <features.h>
#include <stddef.h>

#if defined(__USE_MISC) && !defined(__USE_GNU)
#  define __USE_GNU 1
#  include_next <dlfcn.h>
#  undef __USE_GNU
#else
#  include_next <dlfcn.h>
#endif
