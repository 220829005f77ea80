#include "seccomp.h"
#include "threading.h"

#include <sys/mman.h>

typedef struct { long values[5]; } Big;

// Enough of both kinds to need several tables of each.
static void check_many_methods(void) {
    void *page = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(mprotect(page, 1, PROT_READ | PROT_EXEC) != 0);

    enum { COUNT = 9000 };
    static IMP small[COUNT], big[COUNT];
    for (long i = 0; i < COUNT; i++) {
        small[i] = imp_implementationWithBlock(^(id self) { return i; });
        big[i] = imp_implementationWithBlock(^(id self) { return (Big){{0, 0, 0, 0, i}}; });
    }
    for (long i = 0; i < COUNT; i++) {
        CHECK_EQUAL(((long (*)(id, SEL))small[i])(nil, NULL), i);
        CHECK_EQUAL(((Big (*)(id, SEL))big[i])(nil, NULL).values[4], i);
    }
}

static void under_seccomp(void) {
    refuse(SYS_mmap, PROT_EXEC);
    refuse(SYS_mprotect, PROT_EXEC);
    refuse(SYS_pkey_mprotect, PROT_EXEC);
    refuse(SYS_memfd_create, 0);
    refuse(SYS_openat, 0);
    check_many_methods();
}

static void under_mdwe(void) {
    enum { SET_MDWE = 65, REFUSE_EXEC_GAIN = 1 };
    // Linux has had it since 6.3.
    if (prctl(SET_MDWE, REFUSE_EXEC_GAIN, 0L, 0L, 0L) == 0)
        check_many_methods();
}

int main(void) {
    CHECK_EQUAL(run_in_child(under_seccomp), 0);
    CHECK_EQUAL(run_in_child(under_mdwe), 0);
}
