// Calling a block method after imp_removeBlock is a clear error.
//! needs: blocks
//! signal: SIGABRT
#include "test.h"

int main(void) {
    IMP imp = imp_implementationWithBlock(^(id self) {});
    imp_removeBlock(imp);
    ((void (*)(id, SEL))imp)(nil, NULL);
}
