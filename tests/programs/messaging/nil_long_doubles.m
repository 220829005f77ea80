// A message to nil gives zero for a long double, whatever qualifies or wraps it.
// On x86-64, Apple's ABI sends the wrapped ones with nothing to say what they return.
//! flags: -Wno-psabi
#include "test.h"

typedef struct { long double real; } Wrapped;
typedef union { Wrapped wrapped[1]; long double real; } Nested;

@protocol Gauge
- (const long double)constant;
- (bycopy long double)copied;
- (const _Complex long double)complex;
- (Wrapped)wrapped;
- (const Nested)nested;
- (long double *)pointer;
- (double)scale:(long double)factor;
@end

int main(void) {
    id<Gauge> volatile nobody = nil;
    // Enough rounds to overflow the x87 stack, if a send left a value on it.
    for (int round = 0; round < 10; round++) {
        CHECK([nobody constant] == 0);
        CHECK([nobody copied] == 0);
        CHECK([nobody complex] == 0);
        CHECK([nobody pointer] == NULL);
        CHECK([nobody scale:2] == 0);
#if HAS_GNU
        CHECK([nobody wrapped].real == 0);
        CHECK([nobody nested].real == 0);
#endif
        long double (*volatile forward)(id, SEL) = (void *)_objc_msgForward;
        CHECK(forward(nil, sel_registerTypedName("atomic", "AD16@0:8")) == 0);
    }
}
