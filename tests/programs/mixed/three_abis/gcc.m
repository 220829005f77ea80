//! abi: gcc
#define ME GCC
#include "party.h"

// The linker wants these symbols, though only the names are used.
const int __objc_class_name_AppleThing, __objc_class_name_Gnustep2Thing;

EXTEND(AppleThing, "gcc")
EXTEND(Gnustep1Thing, "gcc")
EXTEND(Gnustep2Thing, "gcc")

@interface GCCHeir : AppleThing @end
@implementation GCCHeir @end
