// An object of any size comes from the heap, aligned and zeroed, and no address inside it is an object.
//! needs: counted
#include "chain.h"

static void check_size(size_t size) {
    // The second round gets the memory that the first has filled.
    for (int round = 0; round < 2; round++) {
        id objects[3];
        for (int i = 0; i < 3; i++)
            objects[i] = make(size);
        for (int i = 0; i < 3; i++) {
            char *bytes = (char *)objects[i];
            size_t room = oxobjc_getHeapSize(bytes);
            CHECK(room >= size && room <= size + size / 4 + 15 && (uintptr_t)bytes % 16 == 0);
            for (size_t offset = 8; offset < size; offset += 8)
                CHECK(*(long *)(bytes + offset) == 0 && oxobjc_getHeapSize(bytes + offset) == 0);
            memset(bytes + 8, 0xff, room - 8);
        }
        for (int i = 0; i < 3; i++) {
            CHECK_EQUAL([[objects[i] retain] retainCount], 2);
            [objects[i] release];
            [objects[i] release];
        }
    }
}

int main(void) {
    for (size_t size = 8; size < 3 * MIB; size += 8 + size / 128 * 8 * (size > 2048))
        check_size(size);

    long before = resident_kib();
    id sparse = make(200 * MIB);
    CHECK(oxobjc_getHeapSize(sparse) >= 200 * MIB && ((char *)sparse)[200 * MIB - 1] == 0);
    CHECK(resident_kib() - before < 100 * 1024);
    [sparse release];
    CHECK_EQUAL(oxobjc_getHeapSize(sparse), 0);
}
