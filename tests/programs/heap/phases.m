// Memory that objects of one size have freed serves other sizes, and then the rest of the process.
//! needs: counted native
#include "chain.h"
#include "threading.h"
#include <sys/resource.h>

enum { PHASE = 8 * MIB };

static void with_survivors(void) {
    long before = resident_kib();
    for (size_t size = 32; size < 1300; size += size / 4) {
        id chain = nil;
        for (size_t count = 0; count < PHASE / size; count++) {
            if (count % (48 * 1024 / size) == 0)
                make(size);
            chain = make_before(chain, size);
        }
        CHECK(resident_kib() - before < 4 * PHASE / 1024);
        release_chain(chain);
    }
}

static void under_a_data_limit(void) {
    rlim_t bytes = status_kib("VmData") * 1024 + 112 * MIB;
    CHECK(setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes}) == 0);
    for (size_t size = 200; size < MIB; size *= 9) {
        id chain = make_chain(size, 64 * MIB);
        CHECK(oxobjc_getHeapSize(chain) >= size);
        release_chain(chain);
    }
    void *volatile buffer = malloc(64 * MIB);
    CHECK(buffer);
}

// The last few to be freed lie all over the heap, and stay in the thread's cache.
static void freed_in_no_order(void) {
    enum { COUNT = 1 << 19 };
    static id objects[COUNT];
    memset(objects, 1, sizeof objects);
    long before = resident_kib();
    for (long i = 0; i < COUNT; i++)
        objects[i] = make(120);
    long taken = resident_kib() - before;
    for (long i = 0; i < COUNT; i++)
        [objects[i * 7919 % COUNT] release];
    // Where the kernel's pages are larger, so is what each of them keeps.
    CHECK(resident_kib() - before < taken / 8 || sysconf(_SC_PAGESIZE) > 4096);
}

int main(void) {
    CHECK_EQUAL(run_in_child(with_survivors), 0);
    CHECK_EQUAL(run_in_child(under_a_data_limit), 0);
    CHECK_EQUAL(run_in_child(freed_in_no_order), 0);
}
