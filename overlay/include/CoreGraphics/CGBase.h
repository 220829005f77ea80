/* CoreGraphics' types. NSPoint, NSSize and NSRect are the same types as theirs. */
#ifndef OXOBJC_CG_BASE_H
#define OXOBJC_CG_BASE_H
#pragma GCC system_header

#include <stdbool.h>
#include <sys/cdefs.h>

#ifdef __cplusplus
#  define CG_EXTERN extern "C"
#else
#  define CG_EXTERN extern
#endif
#define CG_INLINE static __inline__
#define CG_BOXABLE __attribute__((objc_boxable))

#if defined(OXOBJC_ABI_APPLE) || __has_include(<CoreFoundation/CFCGTypes.h>)
#  include <CoreFoundation/CFCGTypes.h>
#else
/* Debian 12's Base knows these structs by their own tags, which encodings must therefore keep. */
#  include <Foundation/NSGeometry.h>
typedef struct CG_BOXABLE _NSPoint CGPoint;
typedef struct CG_BOXABLE _NSSize CGSize;
typedef struct CG_BOXABLE _NSRect CGRect;
typedef struct CG_BOXABLE CGVector { CGFloat dx, dy; } CGVector;
typedef struct CGAffineTransform { CGFloat a, b, c, d, tx, ty; } CGAffineTransform;
enum { CGRectMinXEdge, CGRectMinYEdge, CGRectMaxXEdge, CGRectMaxYEdge };
#  define CGFLOAT_TYPE double
#  define CGFLOAT_IS_DOUBLE 1
#  define CGFLOAT_EPSILON DBL_EPSILON
#endif

typedef unsigned int CGRectEdge;

#endif
