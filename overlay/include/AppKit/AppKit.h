#include_next <AppKit/AppKit.h>

/* Code that only uses its categories would link without AppKit, and then fail as it ran. */
#if defined(OXOBJC_ABI_APPLE) && !defined(OXOBJC_NEEDS_APPKIT)
#  define OXOBJC_NEEDS_APPKIT
FOUNDATION_EXPORT const char oxobjc_appkit;
__attribute__((used, retain)) static const char *const oxobjc_needs_appkit = &oxobjc_appkit;
#endif
