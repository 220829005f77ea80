/* glibc's header, with what Darwin's adds. */
#pragma GCC system_header
#include_next <sys/stat.h>

#if defined(__USE_MISC) && !defined(OXOBJC_SYS_STAT_H)
#define OXOBJC_SYS_STAT_H

#define st_atimespec st_atim
#define st_mtimespec st_mtim
#define st_ctimespec st_ctim

#endif
