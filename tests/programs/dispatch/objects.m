// Dispatch's objects are Objective-C objects, and its items have autorelease pools.
//! needs: arc apple|foundation|apple-foundation
#include "queues.h"
#include "tracked.h"

static void note_queue(void *event) {
    CHECK_STRING(dispatch_queue_get_label(DISPATCH_CURRENT_QUEUE_LABEL), "finalizers");
    announce(event);
}

static void are_counted_by_arc(void) {
    static Event finalized[3];
    __weak id weak;
    @autoreleasepool {
        dispatch_object_t objects[] = {serial("queue"), dispatch_group_create(), dispatch_semaphore_create(1)};
        for (int i = 0; i < 3; i++) {
            dispatch_set_context(objects[i], &finalized[i]);
            dispatch_set_finalizer_f(objects[i], note_queue);
            dispatch_set_target_queue(objects[i], serial("finalizers"));
            CHECK(dispatch_get_context(objects[i]) == &finalized[i]);
            CHECK([objects[i] isKindOfClass:[NSObject class]]);
        }
        weak = objects[0];
        CHECK([weak conformsToProtocol:@protocol(OS_dispatch_queue)]);
        objc_setAssociatedObject(objects[1], &weak, [Tracked new], OBJC_ASSOCIATION_RETAIN);
    }
    for (int i = 0; i < 3; i++)
        wait_for(&finalized[i]);
    CHECK(weak == nil && living() == 0);
}

static void outlive_their_work(void) {
    dispatch_semaphore_t go = dispatch_semaphore_create(0), done = dispatch_semaphore_create(0);
    for (int i = 0; i < 2; i++) {
        @autoreleasepool {
            dispatch_queue_t queue = i ? serial("short") : concurrent("short");
            __unsafe_unretained dispatch_queue_t unowned = queue;
            dispatch_group_t group = dispatch_group_create();
            dispatch_group_async(group, queue, ^{
                await(go);
                dispatch_barrier_async(unowned, ^{ dispatch_semaphore_signal(done); });
            });
            dispatch_group_notify(group, GLOBAL, ^{ dispatch_semaphore_signal(done); });
        }
        dispatch_semaphore_signal(go);
        await(done);
        await(done);
    }
}

static void drain_a_pool_for_each_item(void) {
    dispatch_queue_t queue = serial("pools");
    for (int i = 0; i < 100; i++) {
        Tracked *captured = [Tracked new];
        dispatch_async(queue, ^{
            __autoreleasing id pooled = [Tracked new];
            CHECK(pooled != captured);
        });
    }
    dispatch_sync(queue, ^{ CHECK_EQUAL(living(), 0); });
}

int main(void) {
    are_counted_by_arc();
    outlive_their_work();
    drain_a_pool_for_each_item();
    __weak id main_queue = dispatch_get_main_queue();
    CHECK(main_queue == dispatch_get_main_queue());
}
