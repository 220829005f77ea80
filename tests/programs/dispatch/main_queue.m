// The main queue runs on the main thread, from a run loop or from dispatch_main.
//! needs: arc apple
#include "queues.h"
#include <poll.h>

static int is_readable(int timeout) {
    return poll(&(struct pollfd){dispatch_get_main_queue_handle_np(), POLLIN, 0}, 1, timeout);
}

int main(void) {
    pthread_t main_thread = pthread_self();
    dispatch_queue_t main_queue = dispatch_get_main_queue();
    dispatch_async(main_queue, ^{
        dispatch_async(main_queue, ^{ say("on the next turn"); });
        dispatch_main_queue_drain_np();
        say("not drained again from inside");
    });
    for (int turn = 0; is_readable(0); turn++) {
        say("turn %d", turn);
        dispatch_main_queue_drain_np();
    }

    dispatch_async(main_queue, ^{ @throw main_queue; });
    dispatch_async(main_queue, ^{ say("after an exception"); });
    @try {
        dispatch_main_queue_drain_np();
    } @catch (id thrown) {
        CHECK(is_readable(0));
    }

    dispatch_queue_t caller = serial("caller");
    dispatch_queue_t above = dispatch_queue_create_with_target("above", NULL, main_queue);
    dispatch_async(caller, ^{
        dispatch_sync(main_queue, ^{
            CHECK(pthread_equal(pthread_self(), main_thread));
            dispatch_assert_queue(caller);
            say("sync on %s", dispatch_queue_get_label(DISPATCH_CURRENT_QUEUE_LABEL));
        });
        dispatch_sync(above, ^{
            CHECK(pthread_equal(pthread_self(), main_thread));
            say("sync on %s", dispatch_queue_get_label(DISPATCH_CURRENT_QUEUE_LABEL));
        });
        dispatch_async(above, ^{ exit(!pthread_equal(pthread_self(), main_thread)); });
    });
    dispatch_main();
}
