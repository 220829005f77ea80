/* Each of GNUstep's headers starts here. It would hide declarations if it saw the Mac's release. */
#pragma GCC system_header
#include <AvailabilityMacros.h>

#ifdef GNUSTEP
#  include_next <GNUstepBase/GSVersionMacros.h>
#else
#  pragma push_macro("MAC_OS_X_VERSION_MAX_ALLOWED")
#  undef MAC_OS_X_VERSION_MAX_ALLOWED
#  include_next <GNUstepBase/GSVersionMacros.h>
#  pragma pop_macro("MAC_OS_X_VERSION_MAX_ALLOWED")
#endif
