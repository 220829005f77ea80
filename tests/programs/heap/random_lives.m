// Threads that come and go make objects of random sizes and free one another's. No two ever overlap.
//! needs: counted
#include "chain.h"
#include "threading.h"

enum { PLACES = 1 << 14, STEPS = 60 };
static void *places[PLACES];
static unsigned seeds;

// The second word has the size in words, and each later one its own address.
static id make_marked(size_t words) {
    uintptr_t *word = (uintptr_t *)make(words * 8);
    CHECK(word[1] == 0);
    word[1] = words;
    for (size_t i = 2; i < words; i++) {
        CHECK(word[i] == 0);
        word[i] = (uintptr_t)word;
    }
    return (id)word;
}

static void replace(int place, id object) {
    id old = __atomic_exchange_n(&places[place % PLACES], (void *)object, __ATOMIC_ACQ_REL);
    if (!old)
        return;
    uintptr_t *word = (uintptr_t *)old;
    CHECK(word[1] >= 2 && oxobjc_getHeapSize(old) >= word[1] * 8);
    for (size_t i = 2; i < word[1]; i++)
        CHECK(word[i] == (uintptr_t)word);
    [old release];
}

// Each step fills or clears a stretch of places, so that caches run dry and overflow.
static void work(void) {
    unsigned seed = __atomic_add_fetch(&seeds, 1, __ATOMIC_RELAXED);
    for (int step = 0; step < STEPS; step++) {
        size_t words = 2 + rand_r(&seed) % (2 << rand_r(&seed) % 15), spread = 1 + rand_r(&seed) % 2 * words;
        int first = rand_r(&seed) % PLACES, stride = rand_r(&seed) % 2 ? 1 : 263, clears = rand_r(&seed) % 3 == 0;
        int count = rand_r(&seed) % (clears || words < 16 ? PLACES : 16 * PLACES / words);
        for (int i = 0; i < count; i++)
            replace(first + i * stride, clears ? nil : make_marked(words + rand_r(&seed) % spread));
    }
}

int main(void) {
    for (int generation = 0; generation < 3; generation++)
        run_in_threads(3, work);
    for (int place = 0; place < PLACES; place++)
        replace(place, nil);
}
