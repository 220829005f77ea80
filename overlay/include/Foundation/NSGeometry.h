#pragma once
#pragma GCC system_header
#include_next <Foundation/NSGeometry.h>

/* For `@(insets)`. */
typedef struct __attribute__((objc_boxable)) NSEdgeInsets NSEdgeInsets;

#import <Foundation/NSValue.h>
