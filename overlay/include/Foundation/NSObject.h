#include_next <Foundation/NSObject.h>

/* Code that only sends messages would link without Foundation, and then fail as it ran. */
#if defined(OXOBJC_ABI_APPLE) && !defined(OXOBJC_NEEDS_FOUNDATION)
#  define OXOBJC_NEEDS_FOUNDATION
FOUNDATION_EXPORT const char oxobjc_foundation;
__attribute__((used, retain)) static const char *const oxobjc_needs_foundation = &oxobjc_foundation;
#endif
