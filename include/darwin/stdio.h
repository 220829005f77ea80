/* glibc's header, with what Darwin's adds. */
#pragma GCC system_header
#include_next <stdio.h>

#if defined(__USE_MISC) && !defined(OXOBJC_STDIO_H)
#define OXOBJC_STDIO_H

__BEGIN_DECLS

#ifndef __USE_GNU
int asprintf(char **text, const char *format, ...) __printflike(2, 3);
int vasprintf(char **text, const char *format, __builtin_va_list arguments) __printflike(2, 0);
#endif

__END_DECLS

#endif
