// The heap grows past what others have mapped in its way, and an object there is not taken for its own.
//! needs: counted native
#include "chain.h"
#include <sys/mman.h>

static id build_at(uintptr_t address) {
    void *wanted = (void *)(address & -(uintptr_t)MIB);
    char *memory = mmap(wanted, 65536, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(memory == wanted);
    return objc_constructInstance([Root class], memory);
}

static void check_foreign(id object) {
    for (int offset = 0; offset < 65536; offset += 8)
        CHECK_EQUAL(oxobjc_getHeapSize((char *)object + offset), 0);
    CHECK_EQUAL([[object retain] retainCount], 2);
    [object release];
}

static id fill_from_heap(size_t size) {
    id chain = make_chain(size, 32 * MIB);
    for (id object = chain; object; object = *link_of(object))
        CHECK(oxobjc_getHeapSize(object) >= size);
    return chain;
}

int main(void) {
    uintptr_t first = (uintptr_t)make(16);
    id in_the_way = build_at(first + 3 * MIB);
    id chain = fill_from_heap(1000);
    CHECK((uintptr_t)chain > (uintptr_t)in_the_way);
    check_foreign(in_the_way);
    release_chain(chain);

    id in_a_hole = build_at(first + 16 * MIB);
    check_foreign(in_a_hole);
    release_chain(fill_from_heap(5 * MIB));
    release_chain(fill_from_heap(1000));
    check_foreign(in_a_hole);
    check_foreign(in_the_way);
}
