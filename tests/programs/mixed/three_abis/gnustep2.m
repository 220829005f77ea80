//! abi: gnustep
#define ME Gnustep2
#include "party.h"

EXTEND(AppleThing, "gnustep-2")
EXTEND(GCCThing, "gnustep-2")
EXTEND(Gnustep1Thing, "gnustep-2")
