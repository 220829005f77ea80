#pragma once
#pragma GCC system_header
#include_next <Foundation/NSRange.h>

/* For `@(range)`. */
typedef struct __attribute__((objc_boxable)) _NSRange NSRange;
