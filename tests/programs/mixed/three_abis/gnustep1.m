//! abi: gnustep-1
#define ME Gnustep1
#include "party.h"

EXTEND(AppleThing, "gnustep-1")
EXTEND(GCCThing, "gnustep-1")
EXTEND(Gnustep2Thing, "gnustep-1")
