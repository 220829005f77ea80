// Apple's ABI names a class by a symbol, so the linker must give the class that name, in the image
// that defines it. gcc gives its classes no symbol at all.
//! abi: apple
//! object: gnustep1.m gnustep2.m
//! link: -Wl,--defsym=OBJC_CLASS_$_Gnustep1Thing=_OBJC_CLASS_Gnustep1Thing
//! link: -Wl,--defsym=OBJC_CLASS_$_Gnustep2Thing=._OBJC_CLASS_Gnustep2Thing
#define ME Apple
#include "party.h"

EXTEND(Gnustep1Thing, "apple")
EXTEND(Gnustep2Thing, "apple")
