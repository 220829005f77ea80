// Any value of a pointer's size has a -pointerValue. Base raises for all but those of void *.
#include "../support.h"

#include <objc/encoding.h>

OX_WRAP("NSValue", "-pointerValue", void *, pointerValue) {
    if (objc_sizeof_type([self objCType]) != sizeof(void *))
        return pointerValueOriginal(self, _cmd);
    void *pointer;
    [self getValue:&pointer];
    return pointer;
}
