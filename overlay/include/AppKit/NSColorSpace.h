#pragma once
#pragma GCC system_header
#include_next <AppKit/NSColorSpace.h>

@interface NSColorSpace (OXArchiving)
+ (NSColorSpace *)sRGBColorSpace;
@end
