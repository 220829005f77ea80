#pragma once
#pragma GCC system_header
#include_next <Foundation/NSRange.h>

/* For `@(range)`. */
typedef struct __attribute__((objc_boxable)) _NSRange NSRange;

/*
 * On a Mac this brings NSNumber, and so do the headers of strings and collections.
 * If the header of geometry has led here, it has not yet declared what NSValue needs.
 */
#ifndef __NSGeometry_h_GNUSTEP_BASE_INCLUDE
#  import <Foundation/NSValue.h>
#endif
