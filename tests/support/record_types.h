// The types of which tests/layouts makes random records.
#pragma once

#include "test.h"
#include <stdbool.h>

struct Opaque;
enum Choice { ONE, OTHER };
typedef int (*Function)(double);

// Each compiler can encode some types that the other cannot; plain ones stand in for the rest.
#ifdef __clang__
typedef __int128 Int128;
typedef _Atomic(short) AtomicShort;
typedef _Atomic(_Complex float) AtomicComplex;
typedef double Vector8, Vector16;
#else
typedef long Int128, AtomicShort, AtomicComplex;
typedef short Vector8 __attribute__((vector_size(8)));
typedef float Vector16 __attribute__((vector_size(16)));
#endif

#ifdef __BLOCKS__
typedef void (^Block)(Root *);
#else
typedef Function Block;
#endif

// Apple's encoding of a bit-field does not determine its layout, so there they are whole members.
#if HAS_GNU
#define BITS(width) : width
#define BREAK(type) type : 0;
#define NEXT_BREAK() CHECK(objc_layout_structure_next_member(&walk))
#else
#define BITS(width)
#define BREAK(type)
#define NEXT_BREAK()
#endif

static int records_checked;
