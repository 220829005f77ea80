// Block methods work where pages are 64 KiB. This program stands in for such a kernel.
//! needs: blocks
//! link: -rdynamic
#include "test.h"

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { PAGE = 64 << 10 };

static int pretending, protections;

long __sysconf(int);

long sysconf(int name) { return pretending && name == _SC_PAGESIZE ? PAGE : __sysconf(name); }

int mprotect(void *address, size_t length, int protection) {
    if (pretending) {
        protections++;
        CHECK(!(protection & PROT_WRITE && protection & PROT_EXEC));
        length = (length + PAGE - 1) / PAGE * PAGE;
    }
    return syscall(SYS_mprotect, address, length, protection);
}

int main(void) {
    for (long i = 0; i < 5000; i++) {
        id block = ^(id self) { return i; };
        pretending = 1;
        IMP imp = imp_implementationWithBlock(block);
        pretending = 0;
        CHECK_EQUAL(((long (*)(id, SEL))imp)(nil, NULL), i);
        CHECK_EQUAL(((long (^)(id))imp_getBlock(imp))(nil), i);
    }
    CHECK(protections > 1);
}
