/* glibc's header, with what Darwin's adds. */
#pragma GCC system_header
#include_next <sys/select.h>

#if defined(__USE_MISC) && !defined(FD_COPY)
#  define FD_COPY(source, target) ((void)(*(target) = *(source)))
#endif
