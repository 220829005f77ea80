// pthread_exit and cancellation unwind through Objective-C++ frames.
//! needs: modern
//! object: ../shared/cxx.cpp
#include "shared/cxx.h"
#include "shared/thread_exit.h"

static void *through_destructors(void *) {
    pass_through_cxx([] { through_finally(nullptr); });
    return nullptr;
}

int main() {
    run_exit_checks();
    CHECK(result_of(through_destructors) == &lock);
    CHECK_STEPS("f");
    CHECK_EQUAL(live_cxx_values, 0);
}
