// Base takes up to seven messages to find that two small integers are equal.
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

@interface NSIntNumber : NSNumber {
@public
    int value;
}
@end

enum { integerTag = 1 };

// Base has one instance of this for each integer from -1 to 12.
static Class sharedIntegers;

__attribute__((constructor)) static void findClass(void) {
    sharedIntegers = objc_lookUpClass("NSIntNumber");
}

// Whether the object, which may be anything, is a small integer.
static inline BOOL getInteger(id number, long *value) {
    intptr_t bits = (intptr_t)number;
    *value = bits >> 3;
    if (!number || bits & 7)
        return (bits & 7) == integerTag;
    if (*(Class *)number != sharedIntegers)
        return NO;
    *value = ((NSIntNumber *)number)->value;
    return YES;
}

OX_WRAP("NSNumber", "-isEqual:", BOOL, isEqual, id other) {
    long a, b;
    return getInteger(self, &a) && getInteger(other, &b) ? a == b : isEqualOriginal(self, _cmd, other);
}

OX_WRAP("NSSignedIntegerNumber", "-compare:", NSComparisonResult, compare, id other) {
    long a, b;
    return getInteger(self, &a) && getInteger(other, &b) ? (a > b) - (a < b) : compareOriginal(self, _cmd, other);
}

#endif
