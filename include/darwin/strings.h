/* glibc's header, with what Darwin's adds. */
#pragma GCC system_header
#include_next <strings.h>

#if defined(__USE_MISC) && !defined(OXOBJC_STRINGS_H)
#define OXOBJC_STRINGS_H

__BEGIN_DECLS

/* The position of the highest bit that is set, counting from 1, or 0 if none is. */
int fls(int value);
int flsl(long value);
int flsll(long long value);

__END_DECLS

#endif
