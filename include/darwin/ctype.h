/* glibc's header, with what Darwin's adds. */
#pragma GCC system_header
#include_next <ctype.h>

#if defined(__USE_MISC) && !defined(OXOBJC_CTYPE_H)
#define OXOBJC_CTYPE_H

/*
 * glibc's classes give a bit of a mask, which a BOOL would lose, and read outside their table for a unichar.
 * C++ has them as functions, and keeps them.
 */
#ifndef __cplusplus
static __inline__ int oxobjc_is(int character, int mask) {
    return character >= -128 && character <= 255 && (*__ctype_b_loc())[character] & mask;
}
#  undef isalnum
#  define isalnum(character) oxobjc_is(character, _ISalnum)
#  undef isalpha
#  define isalpha(character) oxobjc_is(character, _ISalpha)
#  undef isblank
#  define isblank(character) oxobjc_is(character, _ISblank)
#  undef iscntrl
#  define iscntrl(character) oxobjc_is(character, _IScntrl)
#  undef isdigit
#  define isdigit(character) oxobjc_is(character, _ISdigit)
#  undef isgraph
#  define isgraph(character) oxobjc_is(character, _ISgraph)
#  undef islower
#  define islower(character) oxobjc_is(character, _ISlower)
#  undef isprint
#  define isprint(character) oxobjc_is(character, _ISprint)
#  undef ispunct
#  define ispunct(character) oxobjc_is(character, _ISpunct)
#  undef isspace
#  define isspace(character) oxobjc_is(character, _ISspace)
#  undef isupper
#  define isupper(character) oxobjc_is(character, _ISupper)
#  undef isxdigit
#  define isxdigit(character) oxobjc_is(character, _ISxdigit)
#endif

/* Macros with parameters, since portable code uses these names for variables. */
#define ishexnumber(character) isxdigit(character)
#define digittoint(character) oxobjc_digittoint(character)

static __inline__ int oxobjc_digittoint(int character) {
    return isdigit(character) ? character - '0' : isxdigit(character) ? tolower(character) - 'a' + 10 : 0;
}

#endif
