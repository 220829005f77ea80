// An atomic property of C++ type is copied by its own operators, one thread at a time.
//! needs: modern !modules
#include "threading.h"

struct Twice {
    long first = 0, second = 0;
    Twice() = default;
    Twice(long value) : first(value), second(value) {}
    Twice(const Twice &other) { *this = other; }
    Twice &operator=(const Twice &other) {
        first = other.first;
        sched_yield();
        second = other.second;
        return *this;
    }
};

@interface Shared : Root
@property Twice value;
@end
@implementation Shared
@synthesize value;
@end

static Shared *shared;

static void set_and_get() {
    for (long i = 1; i <= 20; i++) {
        shared.value = Twice(i);
        Twice value = shared.value;
        CHECK(value.first != 0 && value.first == value.second);
    }
}

int main() {
    shared = [Shared new];
    run_in_threads(4, set_and_get);
    [shared release];
}
