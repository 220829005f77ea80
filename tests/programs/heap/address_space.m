// The heap maps little more than it uses, so limits on address space and locked memory can be met.
//! needs: counted native
#include "chain.h"
#include "threading.h"
#include <errno.h>
#include <sys/mman.h>
#include <sys/resource.h>

static void allow(long more_mib) {
    rlim_t bytes = status_kib("VmSize") * 1024 + more_mib * MIB;
    CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){bytes, RLIM_INFINITY}) == 0);
}

static void make_every_size(void) {
    for (size_t size = 16; size < 40000; size += size / 8) {
        id object = make(size);
        CHECK(oxobjc_getHeapSize(object) >= size);
        [object release];
    }
}

static void under_a_later_limit(void) {
    make(16);
    CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){256 * MIB, 256 * MIB}) == 0);
    void *volatile buffer = malloc(64 * MIB);
    CHECK(buffer);
    pthread_attr_t small;
    pthread_t thread;
    CHECK(pthread_attr_init(&small) == 0 && pthread_attr_setstacksize(&small, MIB) == 0);
    CHECK(pthread_create(&thread, &small, call_thread_body, (void *)make_every_size) == 0);
    join_thread(thread);
}

static void with_no_room_to_start(void) {
    allow(0);
    errno = 0;
    id object = make(16);
    CHECK_EQUAL(errno, 0);
    CHECK_EQUAL(oxobjc_getHeapSize(object), 0);
    CHECK_EQUAL([[object retain] retainCount], 2);
    allow(8);
    make_every_size();
    [object release];
    [object release];
}

static void locked(void) {
    long before = status_kib("VmSize");
    make_every_size();
    CHECK(status_kib("VmSize") - before < 2048);
    if (mlockall(MCL_CURRENT | MCL_FUTURE) != 0) {
        // Only where the limit is too low for the C library too.
        struct rlimit limit;
        CHECK(getrlimit(RLIMIT_MEMLOCK, &limit) == 0 && limit.rlim_cur / 1024 < (rlim_t)before + 2048);
        return;
    }
    make_every_size();
}

int main(void) {
    CHECK_EQUAL(run_in_child(under_a_later_limit), 0);
    CHECK_EQUAL(run_in_child(with_no_room_to_start), 0);
    CHECK_EQUAL(run_in_child(locked), 0);
}
