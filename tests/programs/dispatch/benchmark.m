// dispatch_benchmark, which its callers declare for themselves, runs the work as often as asked.
//! needs: arc apple
#include "queues.h"

extern uint64_t dispatch_benchmark(size_t count, void (^block)(void));
extern uint64_t dispatch_benchmark_f(size_t count, void *context, void (*function)(void *));

static void count(void *runs) {
    ++*(int *)runs;
}

int main(void) {
    __block int runs = 0;
    dispatch_benchmark(5, ^{ runs++; });
    dispatch_benchmark_f(3, &runs, count);
    CHECK_EQUAL(dispatch_benchmark(0, ^{ runs++; }), 0);
    CHECK_EQUAL(runs, 8);
}
