// What a program can see of an object's owner: nothing, unless it watches the system calls.
//! needs: counted native
#include "seccomp.h"
#include "threading.h"

#include <objc/objc-arc.h>
#include <signal.h>

enum { MANY = 20000 };

static int deaths, barriers;
static id objects[MANY];

@interface Item : Root
@end

@implementation Item
- (void)dealloc {
    __atomic_add_fetch(&deaths, 1, __ATOMIC_RELAXED);
    [super dealloc];
}
@end

static void forbid_barriers(void) { CHECK(answer_call(SYS_membarrier, 0, SECCOMP_RET_KILL_PROCESS)); }

static void make_all(void) {
    for (int i = 0; i < MANY; i++)
        objects[i] = [Item new];
}

static void use_all(void) {
    for (int i = 0; i < MANY; i++)
        objc_release(objc_retain(objects[i]));
}

static void release_all(void) {
    for (int i = 0; i < MANY; i++) {
        objc_release(objects[i]);
        CHECK_EQUAL(deaths, i + 1);
    }
}

static void one_thread_needs_no_barrier(void) {
    forbid_barriers();
    make_all(), use_all(), release_all();
}

static void nor_do_the_objects_of_a_thread_that_has_ended(void) {
    forbid_barriers();
    run_in_threads(1, make_all);
    use_all(), release_all();
}

static void release_one(void) {
    objc_release(objects[0]);
    CHECK_EQUAL(deaths, 1);
}

static void nor_does_handing_over_the_only_reference(void) {
    forbid_barriers();
    objects[0] = [Item new];
    run_in_threads(1, release_one);
}

// No other thread is counting, so it is safe to count the call in place of making it.
static void on_barrier(int number) { barriers++; }

static void count_barriers(void) {
    signal(SIGSYS, on_barrier);
    CHECK(answer_call(SYS_membarrier, 0, SECCOMP_RET_TRAP));
}

static void one_barrier_frees_all_that_a_thread_has_made(void) {
    count_barriers();
    make_all();
    run_in_threads(1, use_all);
    use_all();
    CHECK(barriers <= 1);
}

static Event made[MANY], used[MANY];

static void use_each_as_it_comes(void) {
    for (int i = 0; i < 200; i++) {
        wait_for(&made[i]);
        objc_release(objc_retain(objects[i]));
        announce(&used[i]);
    }
}

static void sharing_every_object_needs_only_a_few(void) {
    count_barriers();
    pthread_t other = start_thread(use_each_as_it_comes);
    for (int i = 0; i < 200; i++) {
        objects[i] = [Item new];
        announce(&made[i]);
        wait_for(&used[i]);
    }
    join_thread(other);
    CHECK(barriers <= 8);
}

static void a_count_outgrows_the_owners_share_of_the_header(void) {
    enum { COUNT = (1 << 25) + 3 };
    id object = [Item new];
    for (int i = 1; i < COUNT; i++)
        objc_retain(object);
    CHECK_EQUAL([object retainCount], COUNT);
    for (int i = 1; i < COUNT; i++)
        objc_release(object);
    CHECK(deaths == 0 && [object retainCount] == 1);
    objc_release(object);
    CHECK_EQUAL(deaths, 1);
}

// The word before the inner object is a copy of a real header.
static void an_object_inside_another_has_no_header(void) {
    id outer = class_createInstance([Item class], 64);
    long *words = (long *)outer;
    long header = words[3] = words[-1];
    id inner = objc_constructInstance([Item class], &words[4]);
    objc_retain(inner);
    CHECK(words[3] == header && [inner retainCount] == 2);
    objc_release(objc_retain(outer));
    CHECK_EQUAL([outer retainCount], 1);
}

int main(void) {
    CHECK_EQUAL(run_in_child(one_thread_needs_no_barrier), 0);
    CHECK_EQUAL(run_in_child(nor_do_the_objects_of_a_thread_that_has_ended), 0);
    CHECK_EQUAL(run_in_child(nor_does_handing_over_the_only_reference), 0);
    CHECK_EQUAL(run_in_child(one_barrier_frees_all_that_a_thread_has_made), 0);
    CHECK_EQUAL(run_in_child(sharing_every_object_needs_only_a_few), 0);
    CHECK_EQUAL(run_in_child(a_count_outgrows_the_owners_share_of_the_header), 0);
    CHECK_EQUAL(run_in_child(an_object_inside_another_has_no_header), 0);
}
