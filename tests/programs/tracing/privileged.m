// A set-uid program ignores the variables. The kernel's mark on one is imitated here.
//! needs: apple
//! env: OBJC_HELP=YES OBJC_PRINT_CLASS_SETUP=YES
#define _GNU_SOURCE
#include <sys/auxv.h>

#include "test.h"

unsigned long getauxval(unsigned long type) {
    unsigned long (*real)(unsigned long) = dlsym(RTLD_NEXT, "getauxval");
    return type == AT_SECURE ? 1 : real(type);
}

int main(void) { [[Root new] release]; }
