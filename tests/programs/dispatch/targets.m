// A queue's work runs as work of its target, whose exclusion, values and quality it gets.
//! needs: arc apple
#include "queues.h"

static char key, other_key;

static void share_a_serial_target(void) {
    dispatch_queue_t bottom = serial("bottom");
    dispatch_group_t group = dispatch_group_create();
    __block int total = 0;
    dispatch_apply(6, GLOBAL, ^(size_t user) {
        dispatch_queue_attr_t kind = user % 2 ? DISPATCH_QUEUE_CONCURRENT : DISPATCH_QUEUE_SERIAL;
        dispatch_queue_t queue = dispatch_queue_create_with_target("top", kind, bottom);
        __block int next = 0;
        for (int i = 0; i < 3000; i++) {
            dispatch_block_t item = ^{
                CHECK_EQUAL(next++, i);
                total++;
            };
            if (i % 100 == 50)
                dispatch_sync(queue, item);
            else
                dispatch_group_async(group, queue, item);
        }
    });
    await_all(group);
    CHECK_EQUAL(total, 18000);
}

static void change_target_in_order(void) {
    dispatch_queue_t queue = serial("moving"), targets[] = {serial("a"), serial("b"), GLOBAL};
    for (int i = 0; i < 3000; i++) {
        dispatch_queue_t target = targets[i % 3], last = targets[(i + 2) % 3];
        dispatch_set_target_queue(queue, target);
        dispatch_async(queue, ^{
            dispatch_assert_queue(target);
            if (last != GLOBAL)
                dispatch_assert_queue_not(last);
        });
    }
    dispatch_sync(queue, ^{});
}

static void signal_it(void *semaphore) { dispatch_semaphore_signal((__bridge id)semaphore); }

static void inherit_values(void) {
    dispatch_semaphore_t destroyed = dispatch_semaphore_create(0);
    void *value = (__bridge void *)destroyed;
    @autoreleasepool {
        dispatch_queue_t bottom = serial("bottom"), stranger = serial("stranger");
        dispatch_queue_t top = dispatch_queue_create_with_target("top", NULL, bottom);
        dispatch_queue_set_specific(bottom, &key, value, signal_it);
        dispatch_queue_set_specific(top, &other_key, value, signal_it);
        CHECK(dispatch_queue_get_specific(top, &key) == NULL && dispatch_get_specific(&key) == NULL);
        dispatch_sync(top, ^{
            CHECK_STRING(dispatch_queue_get_label(DISPATCH_CURRENT_QUEUE_LABEL), "top");
            CHECK(dispatch_get_specific(&key) == value && dispatch_get_specific(&other_key) == value);
            dispatch_sync(stranger, ^{
                CHECK(dispatch_get_specific(&key) == NULL);
                dispatch_assert_queue(bottom);
            });
        });
        dispatch_queue_set_specific(top, &other_key, NULL, NULL);
        await(destroyed);
        CHECK(dispatch_queue_get_specific(top, &other_key) == NULL);
    }
    await(destroyed);
    dispatch_queue_set_specific(dispatch_get_main_queue(), &key, &key, NULL);
    CHECK(dispatch_get_specific(&key) == &key);
}

static qos_class_t quality_on(dispatch_queue_t queue) {
    dispatch_group_t group = dispatch_group_create();
    __block qos_class_t quality;
    dispatch_group_async(group, queue, ^{ quality = qos_class_self(); });
    await_all(group);
    return quality;
}

static void inherit_quality(void) {
    dispatch_queue_attr_t attribute = dispatch_queue_attr_make_with_qos_class(NULL, QOS_CLASS_UTILITY, -3);
    dispatch_queue_t utility = dispatch_queue_create(NULL, attribute);
    int priority;
    CHECK_EQUAL(dispatch_queue_get_qos_class(utility, &priority), QOS_CLASS_UTILITY);
    CHECK_EQUAL(priority, -3);
    CHECK_STRING(dispatch_queue_get_label(utility), "");
    CHECK_EQUAL(quality_on(dispatch_queue_create_with_target("", NULL, utility)), QOS_CLASS_UTILITY);
    CHECK_EQUAL(quality_on(serial("plain")), QOS_CLASS_DEFAULT);
    CHECK_EQUAL(quality_on(dispatch_get_global_queue(DISPATCH_QUEUE_PRIORITY_HIGH, 0)), QOS_CLASS_USER_INITIATED);
    CHECK_EQUAL(qos_class_self(), qos_class_main());
    CHECK(dispatch_get_global_queue(QOS_CLASS_DEFAULT, 0) == GLOBAL && !dispatch_get_global_queue(1, 0));
    CHECK(!dispatch_queue_attr_make_with_qos_class(NULL, QOS_CLASS_UTILITY, 1));

    dispatch_queue_t raised = dispatch_queue_create("raised", DISPATCH_QUEUE_SERIAL_INACTIVE);
    dispatch_set_qos_class_floor(raised, QOS_CLASS_USER_INITIATED, 0);
    dispatch_activate(raised);
    CHECK_EQUAL(quality_on(raised), QOS_CLASS_USER_INITIATED);
}

int main(void) {
    share_a_serial_target();
    change_target_in_order();
    inherit_values();
    inherit_quality();
}
