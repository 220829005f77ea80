/*
 * Type encodings: the strings that @encode makes and that describe methods and ivars.
 *
 * The functions read what any of the compilers writes. A malformed encoding, or a question with no
 * answer such as the size of an opaque struct, ends the process with a message that says why.
 */
#ifndef OXOBJC_ENCODING_H
#define OXOBJC_ENCODING_H

#include "objc.h"

OXOBJC_BEGIN_ABI_NAMES

/* The character that begins each type. */
#define _C_ID '@'
#define _C_CLASS '#'
#define _C_SEL ':'
#define _C_BOOL 'B'
#define _C_CHR 'c'
#define _C_UCHR 'C'
#define _C_SHT 's'
#define _C_USHT 'S'
#define _C_INT 'i'
#define _C_UINT 'I'
#define _C_LNG 'l'
#define _C_ULNG 'L'
#define _C_LNG_LNG 'q'
#define _C_ULNG_LNG 'Q'
#define _C_INT128 't'
#define _C_UINT128 'T'
#define _C_FLT 'f'
#define _C_DBL 'd'
#define _C_LNG_DBL 'D'
#define _C_VOID 'v'
#define _C_UNDEF '?'
#define _C_PTR '^'
#define _C_CHARPTR '*'
#define _C_ATOM '%'
#define _C_BFLD 'b'
#define _C_VECTOR '!'
#define _C_COMPLEX 'j'
#define _C_ATOMIC 'A'
#define _C_ARY_B '['
#define _C_ARY_E ']'
#define _C_STRUCT_B '{'
#define _C_STRUCT_E '}'
#define _C_UNION_B '('
#define _C_UNION_E ')'

/* Qualifiers, which may stand before a type. */
#define _C_CONST 'r'
#define _C_IN 'n'
#define _C_INOUT 'N'
#define _C_OUT 'o'
#define _C_BYCOPY 'O'
#define _C_BYREF 'R'
#define _C_ONEWAY 'V'
#define _C_GCINVISIBLE '|'

/* May stand before an argument's offset in a method signature. */
#define _C_GNUREGISTER '+'

/* The bits that objc_get_type_qualifiers returns. */
#define _F_CONST 0x01
#define _F_IN 0x01
#define _F_OUT 0x02
#define _F_INOUT 0x03
#define _F_BYCOPY 0x04
#define _F_BYREF 0x08
#define _F_ONEWAY 0x10
#define _F_GCINVISIBLE 0x20

/** A size or an alignment, in the type that each ABI's existing code expects. */
#ifdef OXOBJC_ABI_GCC
typedef int oxobjc_type_size_t;
#else
typedef size_t oxobjc_type_size_t;
#endif

/** `sizeof` the first type in `type`. */
OBJC_EXPORT oxobjc_type_size_t objc_sizeof_type(const char *type);

/** `_Alignof` the first type in `type`. */
OBJC_EXPORT oxobjc_type_size_t objc_alignof_type(const char *type);

/** The type's size, rounded up to its alignment. */
OBJC_EXPORT oxobjc_type_size_t objc_aligned_size(const char *type);

/** The type's size, rounded up to whole pointers. */
OBJC_EXPORT oxobjc_type_size_t objc_promoted_size(const char *type);

/** Steps over any qualifiers. */
OBJC_EXPORT const char *objc_skip_type_qualifiers(const char *type);

/** Steps over one type, with its field name and qualifiers. */
OBJC_EXPORT const char *objc_skip_typespec(const char *type);

/** Steps over the offset that follows a type in a method signature. */
OBJC_EXPORT const char *objc_skip_offset(const char *type);

/** Steps over one type and its offset. */
OBJC_EXPORT const char *objc_skip_argspec(const char *type);

/** The qualifiers at the start of `type`, as _F_ bits. */
OBJC_EXPORT unsigned objc_get_type_qualifiers(const char *type);

/** A walk over the members of a struct or union. The fields are the runtime's own. */
struct objc_struct_layout {
    const char *original_type;
    const char *type;
    const char *prev_type;
    unsigned int record_size;
    unsigned int record_align;
};

/** Starts a walk, before the first member of the struct or union `type`. */
OBJC_EXPORT void objc_layout_structure(const char *type, struct objc_struct_layout *layout);

/** Moves to the next member. Returns NO when there is none. */
OBJC_EXPORT BOOL objc_layout_structure_next_member(struct objc_struct_layout *layout);

/** Gives the current member's offset and type, and the alignment so far. Each may be NULL. */
OBJC_EXPORT void objc_layout_structure_get_info(struct objc_struct_layout *layout,
                                                unsigned int *offset, unsigned int *align,
                                                const char **type);

/** Gives the size and alignment of the whole struct or union. Each may be NULL. */
OBJC_EXPORT void objc_layout_finish_structure(struct objc_struct_layout *layout,
                                              unsigned int *size, unsigned int *align);

OXOBJC_END_ABI_NAMES

#endif
