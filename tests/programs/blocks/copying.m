// A copied block outlives its scope, and owns the objects, blocks and variables that it captures.
//! needs: blocks
#include "tracked.h"

#include <Block.h>

typedef int (^Counter)(void);

static void make_counters(Counter *up, Counter *down) {
    __block int count = 10;
    *up = Block_copy(^{ return ++count; });
    count += 5;
    *down = Block_copy(^{ return --count; });
    CHECK_EQUAL((*up)(), 16);
    CHECK_EQUAL(count, 16);
}

static void shared_variables(void) {
    Counter up, down;
    make_counters(&up, &down);
    CHECK_EQUAL(up(), 17);
    Block_release(up);
    CHECK_EQUAL(down(), 16);
    Block_release(down);
}

static void captured_objects_and_blocks(void) {
    id object = [Tracked new];
    Counter inner = ^{ return (int)[object retainCount]; };
    Counter outer = Block_copy(^{ return inner(); });
    CHECK_EQUAL(outer(), 2);
    [object release];

    // More references than a 16-bit count would hold.
    for (int i = 0; i < 70000; i++)
        CHECK(Block_copy(outer) == outer);
    for (int i = 0; i < 70000; i++)
        Block_release(outer);
    CHECK_EQUAL(living(), 1);
    Block_release(outer);
    CHECK_EQUAL(living(), 0);
}

// Without ARC, a __block variable does not own what it points at.
static void unowned_variables(void) {
    __block id object = [Tracked new];
    __block Counter inner = ^{ return (int)[object retainCount]; };
    void *before = inner;
    Counter outer = Block_copy(^{ return object && (void *)inner == before ? inner() : 0; });
    CHECK_EQUAL(outer(), 1);
    Block_release(outer);
    [object release];
}

static void nothing_to_copy(void) {
    Counter global = ^{ return 1; };
    CHECK(Block_copy(global) == global);
    Block_release(global);
    CHECK_EQUAL(global(), 1);
    CHECK(_Block_copy(NULL) == NULL);
    _Block_release(NULL);
}

#define CHECK_CAPTURE_OF(bytes)                                                      \
    do {                                                                             \
        struct { char data[bytes]; } value;                                          \
        memset(&value, 'x', bytes);                                                  \
        __block __typeof__(value) variable = value;                                  \
        Counter copy = Block_copy(^{ return memcmp(&value, &variable, bytes); });    \
        CHECK_EQUAL(copy(), 0);                                                      \
        variable.data[bytes - 1] = 'y';                                              \
        CHECK(copy() < 0);                                                           \
        Block_release(copy);                                                         \
    } while (0)

static void sizes(void) {
    CHECK_CAPTURE_OF(1);
    CHECK_CAPTURE_OF(8);
    CHECK_CAPTURE_OF(9);
    CHECK_CAPTURE_OF(24);
    CHECK_CAPTURE_OF(25);
    CHECK_CAPTURE_OF(100);
    CHECK_CAPTURE_OF(100000);
}

// Compiled code reads these with aligned vector loads.
static void alignment(void) {
    typedef struct { _Alignas(64) int value; } Wide;
    Counter copies[8];
    for (int i = 0; i < 8; i++) {
        Wide captured = {i};
        __block Wide variable = {i};
        copies[i] = Block_copy(^{
            const void *volatile first = &captured, *volatile second = &variable;
            return (int)(((uintptr_t)first | (uintptr_t)second) % 64);
        });
    }
    for (int i = 0; i < 8; i++) {
        CHECK_EQUAL(copies[i](), 0);
        Block_release(copies[i]);
    }
}

// Several copies live at once, so that they take neighbouring slots.
#define CHECK_ALIGNED_TO(alignment, bytes) do { \
    typedef struct { _Alignas(alignment) char value[bytes]; } Aligned; \
    Counter copies[5]; \
    for (int i = 0; i < 5; i++) { \
        Aligned captured = {{i}}; \
        copies[i] = Block_copy(^{ \
            const void *volatile address = &captured; \
            return (int)((uintptr_t)address % alignment) + captured.value[0]; \
        }); \
    } \
    for (int i = 0; i < 5; i++) { \
        CHECK_EQUAL(copies[i](), i); \
        Block_release(copies[i]); \
    } \
} while (0)

static void every_alignment(void) {
    CHECK_ALIGNED_TO(32, 32);
    CHECK_ALIGNED_TO(32, 288);
    CHECK_ALIGNED_TO(64, 192);
    CHECK_ALIGNED_TO(64, 5000);
    CHECK_ALIGNED_TO(128, 128);
    CHECK_ALIGNED_TO(256, 512);
    CHECK_ALIGNED_TO(512, 512);
    CHECK_ALIGNED_TO(4096, 4096);
}

int main(void) {
    shared_variables();
    captured_objects_and_blocks();
    unowned_variables();
    nothing_to_copy();
    sizes();
    alignment();
    every_alignment();
    CHECK_EQUAL(living(), 0);
}
