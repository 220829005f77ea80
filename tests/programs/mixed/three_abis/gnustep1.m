//! abi: gnustep-1
#define ME Gnustep1
#include "party.h"

EXTEND(AppleThing, "gnustep-1")
EXTEND(GCCThing, "gnustep-1")
EXTEND(Gnustep2Thing, "gnustep-1")

@interface Gnustep1Heir : Gnustep2Thing @end
@implementation Gnustep1Heir @end
