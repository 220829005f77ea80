/* glibc's header, with what Darwin's adds. */
#pragma GCC system_header
#include_next <string.h>

#if defined(__USE_MISC) && !defined(OXOBJC_STRING_H)
#define OXOBJC_STRING_H

__BEGIN_DECLS

#if !__GLIBC_PREREQ(2, 38)
/* Each gives the length that it tried to make, and ends the string if `size` is not 0. */
size_t strlcpy(char *target, const char *source, size_t size);
size_t strlcat(char *target, const char *source, size_t size);
#endif

#ifndef __USE_GNU
void *memmem(const void *data, size_t length, const void *wanted, size_t wanted_length);
char *strcasestr(const char *text, const char *wanted);
#endif

/** strstr within the first `limit` characters. */
char *strnstr(const char *text, const char *wanted, size_t limit);

/** 0 if the two are equal. The time that it takes depends only on `length`. */
int timingsafe_bcmp(const void *left, const void *right, size_t length);

/* Each fills `length` bytes with a pattern of the size in its name. */
void memset_pattern4(void *target, const void *pattern, size_t length);
void memset_pattern8(void *target, const void *pattern, size_t length);
void memset_pattern16(void *target, const void *pattern, size_t length);

__END_DECLS

#endif
