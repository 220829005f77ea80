// A call that first checks its target's type can call any block method.
//! needs: blocks
//! flags: -fsanitize=function -fsanitize-trap=function
#include "test.h"

int main(void) {
    for (long i = 0; i < 9000; i++) {
        IMP imp = imp_implementationWithBlock(^(id self) { return i; });
        CHECK_EQUAL(((long (*)(id, SEL))imp)(nil, NULL), i);
    }
}
