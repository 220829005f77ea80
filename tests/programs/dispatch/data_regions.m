// Dispatch data shares its buffers, and gives each back when nothing shows any of it.
//! needs: arc apple
#include "sources.h"
#include <sys/mman.h>

static void joins_and_cuts(void) {
    char first[] = "hello, ";
    dispatch_data_t data = dispatch_data_create_concat(data_of(first), data_of("world"));
    first[0] = 'j';
    CHECK_STRING(text_of(data), "hello, world");
    CHECK_STRING(text_of(dispatch_data_create_subrange(data, 4, 5)), "o, wo");
    CHECK_STRING(text_of(dispatch_data_create_subrange(data, 9, SIZE_MAX)), "rld");
    CHECK(dispatch_data_create_subrange(data, 12, 1) == dispatch_data_empty);
    CHECK(dispatch_data_create_concat(dispatch_data_empty, data) == data);

    size_t offset, size;
    CHECK_STRING(text_of(dispatch_data_copy_region(data, 8, &offset)), "world");
    CHECK_EQUAL(offset, 7);
    CHECK(dispatch_data_copy_region(data, 99, &offset) == dispatch_data_empty);
    CHECK_EQUAL(offset, 12);

    const void *bytes;
    __attribute__((objc_precise_lifetime)) dispatch_data_t map = dispatch_data_create_map(data, &bytes, &size);
    CHECK(size == 12 && memcmp(bytes, "hello, world", 12) == 0);
    CHECK(dispatch_data_create_map(map, NULL, NULL) == map);

    __block int calls = 0;
    CHECK(!dispatch_data_apply(data, ^bool(dispatch_data_t region, size_t at, const void *start, size_t count) {
        CHECK_STRING(text_of(region), "hello, ");
        return calls++;
    }));
    CHECK_EQUAL(calls, 1);
}

static void gives_buffers_back(void) {
    dispatch_queue_t queue = serial("destructors");
    __block int destroyed = 0;
    dispatch_block_t destructor = ^{
        dispatch_assert_queue(queue);
        destroyed++;
    };
    dispatch_data_t part;
    @autoreleasepool {
        dispatch_data_t first = dispatch_data_create("ab", 2, queue, destructor);
        dispatch_data_t second = dispatch_data_create("cd", 2, queue, destructor);
        CHECK(dispatch_data_create("", 0, queue, destructor) == dispatch_data_empty);
        part = dispatch_data_create_subrange(dispatch_data_create_concat(first, second), 3, 1);
    }
    dispatch_sync(queue, ^{ CHECK_EQUAL(destroyed, 2); });
    CHECK_STRING(text_of(part), "d");
    part = nil;
    dispatch_sync(queue, ^{ CHECK_EQUAL(destroyed, 3); });

    void *page = mmap(NULL, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    dispatch_block_t held = DISPATCH_DATA_DESTRUCTOR_MUNMAP;
    part = dispatch_data_create(page, 1, NULL, held);
    CHECK_EQUAL(msync(page, 1, MS_ASYNC), 0);
    part = nil;
    CHECK_EQUAL(msync(page, 1, MS_ASYNC), -1);
    CHECK_STRING(text_of(dispatch_data_create(strdup("heap"), 4, NULL, DISPATCH_DATA_DESTRUCTOR_FREE)), "heap");
}

// This would not end in time if each step copied a list, nor fit the stack as a chain.
static void gathers_a_stream(void) {
    enum { PIECES = 100000 };
    dispatch_data_t data = dispatch_data_empty, piece = data_of("xy");
    for (int i = 0; i < PIECES; i++)
        data = dispatch_data_create_concat(data, piece);
    CHECK_EQUAL(dispatch_data_get_size(data), 2 * PIECES);
    CHECK_STRING(text_of(dispatch_data_create_subrange(data, PIECES + 1, 4)), "yxyx");
}

int main(void) {
    joins_and_cuts();
    gives_buffers_back();
    gathers_a_stream();
}
