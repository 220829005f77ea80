/* The class of @"literals" on the GNU ABIs, unless -fconstant-string-class names another. */
#ifndef OXOBJC_NXCONSTSTR_H
#define OXOBJC_NXCONSTSTR_H

#include "Object.h"

/* GNUstep's Foundation turns the name into a macro for its own class. */
#if defined(__OBJC__) && !defined(OXOBJC_ABI_APPLE) && !defined(NXConstantString)

@interface NXConstantString : Object {
    char *c_string;
    unsigned int len;
}

/** The text, ending in a zero byte. */
- (const char *)cString;
/** The length of the text in bytes. */
- (unsigned int)length;

@end

#endif
#endif
